import { addScaled } from '../kernels/dense.ts';
import type { Matrix } from '../rows.ts';

/** Over the points within `reach` to either side, of which there are fewer at the ends. */
function runningMean(y: Float64Array, reach: number): Float64Array {
  const totals = new Float64Array(y.length + 1);
  for (let i = 0; i < y.length; i++) totals[i + 1] = totals[i] + y[i];
  return y.map((_, i) => {
    const [start, end] = [Math.max(0, i - reach), Math.min(y.length, i + reach + 1)];
    return (totals[end] - totals[start]) / (end - start);
  });
}

/** Nearly a Gaussian, with a standard deviation of a little over `width` points. */
export function smoothed(y: Float64Array, width: number): Float64Array {
  const reach = Math.round(width);
  return runningMean(runningMean(runningMean(y, reach), reach), reach);
}

export function difference(a: Float64Array, b: ArrayLike<number>): Float64Array {
  const result = a.slice();
  addScaled(result, -1, b);
  return result;
}

/** In bins. */
const WIDEST_BAND = 3;

/** The narrow bands alone. Two instruments agree on them far better than on a baseline. */
export const narrowBands = (y: Float64Array): Float64Array => difference(y, smoothed(y, WIDEST_BAND));

/** Parts that add up to `y`, each with features twice as wide as the one before. */
export function octavesOf(y: Float64Array): Matrix {
  const parts: Matrix = [];
  let rest = y;
  for (let width = 1; width < y.length / 2; width *= 2) {
    const wider = smoothed(rest, width);
    parts.push(difference(rest, wider));
    rest = wider;
  }
  return [...parts, rest];
}
