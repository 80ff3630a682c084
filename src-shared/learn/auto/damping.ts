import { mean } from 'd3-array';
import { principalComponents } from '../features/principal-components.ts';
import { addScaled, crossProducts, dot } from '../kernels/dense.ts';
import { toTyped, type Matrix } from '../rows.ts';

/** Past these, what is left of a day is each spectrum's own noise. */
const MOST_DIRECTIONS = 24;

/** How many times a day's variance counts. Nearly all of it must go: the ridge and the whitening raise faint directions again. */
const STRENGTH = 300;

/**
 * Rows d for which x - Σ (d·x) d is (I + STRENGTH · D)^(-1/2) x, where D is the covariance of the changes that days make.
 * A ridge fit on such points has D added to its penalty.
 */
export function dampingOf(changes: Matrix): Matrix {
  // With both signs the mean change, as when a shift either way flattens a band, counts as well.
  const bothWays = [...changes, ...changes.map((change) => change.map((value) => -value))];
  const { loadings, explained } = principalComponents(bothWays, MOST_DIRECTIONS);
  const total = mean(changes, (change) => dot(change, change)) ?? 0;
  return toTyped(loadings).map((direction, k) => {
    const removed = 1 - 1 / Math.sqrt(1 + STRENGTH * explained[k] * total);
    return direction.map((value) => value * Math.sqrt(removed));
  });
}

/** In place. */
export function damp(damping: number[][], points: Matrix): Matrix {
  if (damping.length === 0) return points;
  const directions = toTyped(damping);
  crossProducts(points, directions).forEach((amounts, row) =>
    directions.forEach((direction, k) => addScaled(points[row], -amounts[k], direction)),
  );
  return points;
}
