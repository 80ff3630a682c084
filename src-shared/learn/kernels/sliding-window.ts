import { padded, withScratch, type Scratch } from './wasm.ts';

type Filter = (y: Float64Array) => Float64Array;

let batch: { scratch: Scratch; filters: Map<Float64Array, Filter> } | undefined;

/**
 * Copying a filter's weights to the kernels costs more than using them, so during `work` each is copied only once.
 * `work` must not call a filter from inside a `withScratch` of its own, which would free the copy.
 */
export function asOneBatch<T>(work: () => T): T {
  const outer = batch;
  return withScratch((scratch) => {
    batch = { scratch, filters: new Map() };
    try {
      return work();
    } finally {
      batch = outer;
    }
  });
}

/**
 * A linear filter whose output i is `weigh(i)`, of `width` weights, times the input from `starts[i]` on.
 * The weights are worked out once, for any number of spectra.
 */
export function slidingWindow(
  starts: ArrayLike<number>,
  width: number,
  weigh: (point: number) => Float64Array,
): Filter {
  const [points, rows, stride] = [starts.length, padded(starts.length), width + (width % 2)];
  const table = new Float64Array(rows * (1 + stride));
  table.set(starts);
  for (let i = 0; i < points; i++) table.set(weigh(i), rows + i * stride);
  const load = ({ kernels, f64 }: Scratch, length: number): Filter => {
    const [resident, input, output] = [f64(table.length), f64(length + stride), f64(rows)];
    const at = resident.byteOffset;
    resident.set(table);
    return (y) => {
      input.set(y);
      kernels.slidingProducts(at + 8 * rows, rows, 8 * stride, at, input.byteOffset, output.byteOffset);
      return output.slice(0, points);
    };
  };
  return (y) => {
    if (!batch) return withScratch((scratch) => load(scratch, y.length)(y));
    const loaded = batch.filters.get(table) ?? load(batch.scratch, y.length);
    batch.filters.set(table, loaded);
    return loaded(y);
  };
}
