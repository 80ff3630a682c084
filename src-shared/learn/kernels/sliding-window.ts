import { padded, withScratch } from './wasm.ts';

/**
 * A linear filter whose output i is `weigh(i)`, of `width` weights, times the input from `starts[i]` on.
 * The weights are worked out once, for any number of spectra.
 */
export function slidingWindow(
  starts: ArrayLike<number>,
  width: number,
  weigh: (point: number) => Float64Array,
): (y: Float64Array) => Float64Array {
  const [points, rows, stride] = [starts.length, padded(starts.length), width + (width % 2)];
  const table = new Float64Array(rows * (1 + stride));
  table.set(starts);
  for (let i = 0; i < points; i++) table.set(weigh(i), rows + i * stride);
  return (y) =>
    withScratch(({ kernels, f64 }) => {
      const [resident, input, output] = [f64(table.length), f64(y.length + stride), f64(rows)];
      resident.set(table);
      input.set(y);
      const at = resident.byteOffset;
      kernels.slidingProducts(at + 8 * rows, rows, 8 * stride, at, input.byteOffset, output.byteOffset);
      return output.slice(0, points);
    });
}
