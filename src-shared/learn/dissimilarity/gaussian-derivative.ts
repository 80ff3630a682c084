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
    const weights = new Float64Array(x.length * width);
    x.forEach((origin, i) => {
      const offsets = position.slice(i, i + width).map((value) => value - origin);
      const bell = offsets.map((offset) => Math.exp(-0.5 * (offset / sigma) ** 2));
      const centre = offsets.reduce((total, offset, j) => total + bell[j] * offset, 0) / bell.reduce((a, b) => a + b);
      const spread = offsets.reduce((total, offset, j) => total + bell[j] * (offset - centre) ** 2, 0) || 1;
      offsets.forEach((offset, j) => (weights[i * width + j] = (bell[j] * (offset - centre)) / spread));
    });
    return (y) => {
      const slopes = new Float64Array(y.length);
      for (let i = 0; i <= last; i++) {
        let slope = 0;
        for (let j = 0; j < width; j++) slope += weights[i * width + j] * y[source[i + j]];
        slopes[i] = slope;
      }
      return slopes;
    };
  });
}
