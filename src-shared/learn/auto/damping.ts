import { EigenvalueDecomposition } from 'ml-matrix';
import { addScaled, crossProducts, transpose } from '../kernels/dense.ts';
import { evenlySpread, toPlain, toTyped, type Matrix } from '../rows.ts';
import { orthonormalising } from './ridge-path.ts';

/** About one for each disturbance. What is left of a day differs from sample to sample, and joins the replicates' scatter. */
const MOST_DIRECTIONS = 16;

/** Searched as well, since the last directions of a subspace are the slowest to settle. */
const SPARE_DIRECTIONS = 8;

/** How many times a day's variance counts. Nearly all of it must go: the ridge and the whitening raise faint directions again. */
const STRENGTH = 100;

/** A basis that holds the leading directions of the rows, by one round of subspace iteration from a few of them. */
function leadingSubspace(rows: Matrix, count: number): Matrix {
  const orthonormal = (vectors: Matrix): Matrix =>
    crossProducts(orthonormalising(crossProducts(vectors)), transpose(vectors));
  const start = orthonormal(evenlySpread(rows, count));
  const along = orthonormal(crossProducts(start, rows));
  return orthonormal(crossProducts(along, transpose(rows)));
}

/**
 * Rows d for which x - Σ (d·x) d is (I + STRENGTH · D)^(-1/2) x, where D is the mean square of the changes that days make.
 * A ridge fit on such points has D added to its penalty.
 */
export function dampingOf(changes: Matrix): Matrix {
  const basis = leadingSubspace(changes, MOST_DIRECTIONS + SPARE_DIRECTIONS);
  const reduced = toPlain(crossProducts(crossProducts(basis, changes)));
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(reduced, { assumeSymmetric: true });
  const mixes = realEigenvalues.map((squares, k) => {
    const removed = 1 - 1 / Math.sqrt(1 + (STRENGTH * Math.max(squares, 0)) / changes.length);
    return eigenvectorMatrix.getColumn(k).map((value) => value * Math.sqrt(removed));
  });
  return crossProducts(mixes.slice(-MOST_DIRECTIONS), transpose(basis));
}

/** In place. */
export function damp(damping: number[][], points: Matrix): Matrix {
  if (damping.length === 0) return points;
  const directions = toTyped(damping);
  const removed = crossProducts(crossProducts(points, directions), transpose(directions));
  points.forEach((point, row) => addScaled(point, -1, removed[row]));
  return points;
}
