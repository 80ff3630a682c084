import { sum } from 'd3-array';
import { argmax, zeros, type Matrix } from '../rows.ts';

/** What a PLS fit makes of rows that it was not fitted on. */
export interface HeldOutFit {
  /** Training rows in each class. */
  sizes: number[];
  loadings: number[][];
  /** For each component, the score of each held row. */
  scores: Matrix;
}

/**
 * The score of the point midway between the class means. Measuring from there, and not from the mean row, stops a large
 * class from drawing every doubtful sample to itself; with equal classes the two are the same point.
 */
export function midpointScore(loading: number[], sizes: number[]): number {
  return sum(loading, (total, k) => (sizes[k] > 0 ? total / sizes[k] : 0)) / sizes.length;
}

/** The predicted 0/1 columns, less their value at the midpoint. */
export function classOutputs({ sizes, loadings, scores }: HeldOutFit, count: number): Matrix {
  const outputs = zeros(scores[0].length, sizes.length);
  loadings.slice(0, count).forEach((loading, a) => {
    const midpoint = midpointScore(loading, sizes);
    outputs.forEach((output, row) => {
      for (let k = 0; k < output.length; k++) output[k] += (scores[a][row] - midpoint) * loading[k];
    });
  });
  return outputs;
}

/** For 1 to `count` components, the predicted residual sum of squares, pooled over the 0/1 columns. */
export function predictionErrors({ sizes, loadings, scores }: HeldOutFit, labels: Int32Array, count: number): number[] {
  const errors = new Array<number>(count).fill(0);
  const total = sum(sizes);
  labels.forEach((label, row) => {
    for (let k = 0; k < sizes.length; k++) {
      let residual = (k === label ? 1 : 0) - sizes[k] / total;
      for (let a = 0; a < count; a++) {
        if (a < loadings.length) residual -= scores[a][row] * loadings[a][k];
        errors[a] += residual * residual;
      }
    }
  });
  return errors;
}

/** The number of components with the least error over all folds, which is the one with the best Q2. */
export function bestComponentCount(errorsByFold: number[][]): number {
  return 1 + argmax(errorsByFold[0].map((_, a) => -sum(errorsByFold, (errors) => errors[a])));
}
