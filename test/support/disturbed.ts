import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { atrSpectrum } from '../simulator/references.ts';

// None of these is the product's own arithmetic, so that undoing them is not exact by construction.
const along = (x, at) => (2 * (at - x[0])) / (x.at(-1) - x[0]) - 1;
export const moved = (by) => (x, y) => interpolate({ x: x.map((at) => at + by(along(x, at))), y }, x);
export const blurred = (sigma) => (x, y) =>
  y.map((_, i) => {
    let [total, weights] = [0, 0];
    for (let j = Math.max(0, i - 15); j < Math.min(x.length, i + 16); j++) {
      const weight = Math.exp(-0.5 * ((x[j] - x[i]) / sigma) ** 2);
      [total, weights] = [total + weight * y[j], weights + weight];
    }
    return total / weights;
  });
const spanOf = (y) => Math.max(...y) - Math.min(...y);
/** The share is of the spectrum's own span. */
const adding = (shapeOn) => (share) => {
  let shape;
  return (x, y) => {
    shape ??= shapeOn(x);
    const size = (share * spanOf(y)) / spanOf(shape);
    return y.map((value, i) => value + size * shape[i]);
  };
};
export const withWater = adding((x) => atrSpectrum('water-liquid-segelstein', x));
export const withHump = adding((x) => x.map((at) => Math.exp(-((along(x, at) - 0.3) ** 2))));
