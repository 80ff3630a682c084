import { sum } from 'd3-array';
import { inverseCholesky } from '../kernels/cholesky.ts';
import { addScaled, centred, columnProducts, crossProducts, dot, transpose } from '../kernels/dense.ts';
import { zeros, type Matrix } from '../rows.ts';

/** As multiples of a sample's mean squared distance from the centre. */
const PENALTIES = [0.001, 0.01, 0.1, 1];

/** What every member of the ensemble is asked to learn. Each row is one sample. */
export interface Task {
  /** One column a class: 1 for the sample's own and 0 for the others, less their mean. */
  targets: Matrix;
  /** Equal in total for each class, with a mean of 1. */
  weights: Float64Array;
  /** The samples of each patient who is held out in turn. */
  heldOut: number[][];
}

export interface RidgeFit {
  /** One row a class, on the inputs. */
  coefficients: Matrix;
  offsets: Float64Array;
  /** Prediction less target for each sample of `heldOut`, from the fit without its patient, class by class. */
  errors: Float64Array;
}

/** A basis for the span of some points in a kernel's feature space, from their kernel matrix (Nyström). */
export function orthonormalising(kernel: Matrix): Matrix {
  const meanDiagonal = sum(kernel, (row, i) => row[i]) / kernel.length;
  return inverseCholesky(kernel, 1e-9 * meanDiagonal || 1);
}

/** (I - H)⁻¹ r: a patient's residuals had they been left out, from their block H of the hat matrix. */
function withoutPatient(levers: Matrix, roots: number[], total: number, residuals: Matrix): Matrix {
  const remainder = (i: number, j: number): number =>
    Number(i === j) - dot(levers[i], levers[j]) - (roots[i] * roots[j]) / total;
  if (levers.length === 1) {
    const factor = 1 / Math.max(remainder(0, 0), 1e-12);
    return [residuals[0].map((residual) => residual * factor)];
  }
  const inverse = inverseCholesky(
    levers.map((_, i) => levers.map((_, j) => remainder(i, j))),
    1e-12,
  );
  return crossProducts(crossProducts(transpose(inverse)), transpose(residuals));
}

/**
 * Weighted ridge regression on the features `basis · input` (the inputs themselves without a basis), at each penalty.
 * Leaving a patient out needs no refit: the result follows exactly from the hat matrix.
 */
export function ridgePath(inputs: Matrix, basis: Matrix | null, { targets, weights, heldOut }: Task): RidgeFit[] {
  const total = inputs.length;
  const classCount = targets[0].length;
  const roots = weights.map(Math.sqrt);
  const centre = new Float64Array(inputs[0].length);
  inputs.forEach((input, row) => addScaled(centre, weights[row] / total, input));
  const weighted = centred(inputs, centre);
  weighted.forEach((input, row) => addScaled(input, roots[row] - 1, input));
  const features = basis ? crossProducts(weighted, basis) : weighted;
  const scatter = columnProducts(features);
  const moments = combineRows(
    transpose(targets).map((column) => column.map((value, row) => value * roots[row])),
    features,
  );
  const size = sum(scatter, (row, i) => row[i]) / total || 1;
  const heldFeatures = heldOut.flat().map((row) => features[row]);

  return PENALTIES.map((penalty) => {
    const inverse = inverseCholesky(scatter, penalty * size);
    const levers = crossProducts(heldFeatures, inverse);
    const reduced = crossProducts(moments, inverse);
    const fitted = crossProducts(levers, reduced);
    const errors = new Float64Array(heldFeatures.length * classCount);
    let first = 0;
    for (const rows of heldOut) {
      const residuals = rows.map((row, i) =>
        targets[row].map((target, k) => target * roots[row] - fitted[first + i][k]),
      );
      const left = withoutPatient(
        levers.slice(first, first + rows.length),
        rows.map((row) => roots[row]),
        total,
        residuals,
      );
      // Leaving a patient out also tips the balance of classes against their own, which is no fault of the member.
      const tilt = new Float64Array(classCount);
      const rest = total - sum(rows, (row) => weights[row]);
      for (const row of rows) addScaled(tilt, weights[row] / rest, targets[row]);
      rows.forEach((row, i) => {
        for (let k = 0; k < classCount; k++) errors[(first + i) * classCount + k] = tilt[k] - left[i][k] / roots[row];
      });
      first += rows.length;
    }
    const onFeatures = combineRows(reduced, inverse);
    const coefficients = basis ? combineRows(onFeatures, basis) : onFeatures;
    return { coefficients, offsets: Float64Array.from(coefficients, (row) => -dot(row, centre)), errors };
  });
}

/** A B, for an A of a few rows. */
function combineRows(a: Matrix, b: Matrix): Matrix {
  const product = zeros(a.length, b[0].length);
  a.forEach((factors, i) => b.forEach((row, j) => addScaled(product[i], factors[j], row)));
  return product;
}
