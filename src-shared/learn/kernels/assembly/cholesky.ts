// Square f64 matrices, row by row, whose `size` is a multiple of four. Results are written into zeroed memory.
import { combineRows, rowProducts } from './products';

/** Bytes that cover the first `count` entries of a row, in whole vectors. */
function prefix(count: usize): usize {
  return ((count + 1) & ~1) * 8;
}

/** L with L Lᵀ = A + ridge I, column by column, from A's lower triangle. `work` holds `size` f64. */
export function factorise(a: usize, size: usize, ridge: f64, lower: usize, work: usize): void {
  const stride = size * 8;
  for (let j: usize = 0; j < size; j++) {
    const first = j & ~3;
    rowProducts(lower + first * stride, size - first, stride, prefix(j), lower + j * stride, work + first * 8);
    // Rounding can take a pivot below the ridge, which in exact arithmetic is its least value.
    const pivot = sqrt(max(load<f64>(a + j * stride + j * 8) + ridge - load<f64>(work + j * 8), ridge));
    store<f64>(lower + j * stride + j * 8, pivot);
    const inverse = 1 / pivot;
    for (let i = j + 1; i < size; i++) {
      const at = i * stride + j * 8;
      store<f64>(lower + at, (load<f64>(a + at) - load<f64>(work + i * 8)) * inverse);
    }
  }
}

/** Row i of L⁻¹ is a combination of the rows above it. The diagonal of L is destroyed. */
export function invertLower(lower: usize, size: usize, inverse: usize): void {
  const stride = size * 8;
  for (let i: usize = 0; i < size; i++) {
    const row = inverse + i * stride;
    const weights = lower + i * stride;
    // The last block of four may reach row i itself, so its weight is cleared first.
    const pivot = load<f64>(weights + i * 8);
    store<f64>(weights + i * 8, 0);
    combineRows(inverse, i, stride, prefix(i), weights, row);
    store<f64>(row + i * 8, -1);
    const factor = -1 / pivot;
    for (let at: usize = 0; at <= i * 8; at += 8) store<f64>(row + at, load<f64>(row + at) * factor);
  }
}
