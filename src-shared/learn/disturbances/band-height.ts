import { orthonormalPolynomials, removeComponents } from '../preprocess/polynomials.ts';
import type { Matrix } from '../rows.ts';

const trends = new WeakMap<Float64Array, Matrix>();

/** From the lowest point to the highest once a parabola is taken out: a size that no offset, slope or curve changes. */
export function bandHeight(axis: Float64Array, spectrum: Float64Array): number {
  const trend = trends.get(axis) ?? orthonormalPolynomials(axis, 2);
  trends.set(axis, trend);
  const bands = spectrum.slice();
  removeComponents(bands, trend);
  let [lowest, highest] = [Infinity, -Infinity];
  for (const value of bands) {
    lowest = Math.min(lowest, value);
    highest = Math.max(highest, value);
  }
  return highest - lowest;
}
