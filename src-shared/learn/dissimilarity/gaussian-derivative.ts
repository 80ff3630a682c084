import { range } from 'd3-array';
import { slidingWindow } from '../kernels/sliding-window.ts';
import { bySegment, usualStep, type RowFilter } from '../preprocess/axis.ts';

/**
 * The slope of a Gaussian-weighted line through the points within `reach` sigmas, with the spectrum mirrored at its
 * ends. On an even axis this is convolution with the derivative of a Gaussian; on an uneven one it is still a true slope.
 */
export function gaussianDerivative(axis: Float64Array, sigma: number, reach: number): RowFilter {
  const step = usualStep(axis);
  return bySegment(axis, (x) => {
    const last = x.length - 1;
    const radius = Math.min(last, Math.max(1, Math.round((reach * sigma) / step)));
    const width = 2 * radius + 1;
    const source = Int32Array.from({ length: x.length + 2 * radius }, (_, at) => {
      const i = at - radius;
      return i < 0 ? -1 - i : i > last ? 2 * last + 1 - i : i;
    });
    const position = Float64Array.from(source, (i, at) =>
      at < radius ? 2 * x[0] - step - x[i] : at > last + radius ? 2 * x[last] + step - x[i] : x[i],
    );
    const slopes = slidingWindow(range(x.length), width, (i) => {
      const offsets = position.slice(i, i + width).map((value) => value - x[i]);
      const bell = offsets.map((offset) => Math.exp(-0.5 * (offset / sigma) ** 2));
      const centre = offsets.reduce((total, offset, j) => total + bell[j] * offset, 0) / bell.reduce((a, b) => a + b);
      const spread = offsets.reduce((total, offset, j) => total + bell[j] * (offset - centre) ** 2, 0) || 1;
      return offsets.map((offset, j) => (bell[j] * (offset - centre)) / spread);
    });
    const mirrored = new Float64Array(source.length);
    return (y) => {
      for (let at = 0; at < source.length; at++) mirrored[at] = y[source[at]];
      return slopes(mirrored);
    };
  });
}
