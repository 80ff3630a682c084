import { bisectRight } from 'd3-array';
import { segmentsOf } from '../preprocess/axis.ts';

/** The polynomial through the four nearest points. A straight line between two would also widen every band. */
export function cubicAt(x: Float64Array, y: Float64Array, position: number): number {
  const first = Math.max(0, Math.min(bisectRight(x, position) - 2, x.length - 4));
  const end = Math.min(first + 4, x.length);
  let value = 0;
  for (let i = first; i < end; i++) {
    let weight = 1;
    for (let j = first; j < end; j++) if (j !== i) weight *= (position - x[j]) / (x[i] - x[j]);
    value += weight * y[i];
  }
  return value;
}

/** The spectrum with its bands moved up by `by(wavenumber)` cm-1. What comes in past an end or a cut repeats that end. */
export function moveBands(
  axis: Float64Array,
  spectrum: Float64Array,
  by: (wavenumber: number) => number,
): Float64Array {
  const moved = new Float64Array(axis.length);
  for (const [start, end] of segmentsOf(axis)) {
    const [x, y] = [axis.subarray(start, end), spectrum.subarray(start, end)];
    for (let i = 0; i < x.length; i++) {
      moved[start + i] = cubicAt(x, y, Math.max(x[0], Math.min(x[i] - by(x[i]), x[x.length - 1])));
    }
  }
  return moved;
}
