import type { Matrix } from '../rows.ts';
import type { Scratch } from './wasm.ts';

/** A symmetric matrix as Q T Qᵀ, with Q orthogonal and T tridiagonal. */
export interface Tridiagonal {
  /** out = T v */
  times(vector: Float64Array, out: Float64Array): void;
  /** Replaces v by Qᵀ v. It is valid as long as the scratch is. */
  rotate(vector: Float64Array): void;
}

/** Reflects the rows and columns of the leading block in I - u uᵀ. Only the lower triangle is kept up. */
function reflectBlock({ kernels }: Scratch, rows: Matrix, mirror: Float64Array, image: Float64Array): void {
  const [u, w, size] = [mirror.byteOffset, image.byteOffset, mirror.length];
  image.fill(0);
  for (let i = 0; i < size; i++) {
    image[i] += kernels.dot(rows[i].byteOffset, u, i + 1);
    kernels.addScaled(w, mirror[i], rows[i].byteOffset, i);
  }
  kernels.addScaled(w, -kernels.dot(u, w, size) / 2, u, size);
  for (let i = 0; i < size; i++) {
    kernels.addScaled(rows[i].byteOffset, -mirror[i], w, i + 1);
    kernels.addScaled(rows[i].byteOffset, -image[i], u, i + 1);
  }
}

/** Householder reduction, from the last row up. Each row's part left of the diagonal becomes its mirror u. */
export function tridiagonalise(scratch: Scratch, matrix: Matrix): Tridiagonal {
  const { kernels } = scratch;
  const size = matrix.length;
  const rows = matrix.map((row, i) => scratch.copy(row.subarray(0, i + 1)));
  const work = scratch.f64(size);
  const below = new Float64Array(size);
  for (let row = size - 1; row > 0; row--) {
    const mirror = rows[row].subarray(0, row);
    const length = Math.sqrt(kernels.dot(mirror.byteOffset, mirror.byteOffset, row));
    if (length === 0) continue;
    const last = mirror[row - 1];
    below[row] = last > 0 ? -length : length;
    mirror[row - 1] -= below[row];
    const factor = 1 / Math.sqrt(length * (length + Math.abs(last)));
    for (let i = 0; i < row; i++) mirror[i] *= factor;
    reflectBlock(scratch, rows, mirror, work);
  }
  const diagonal = Float64Array.from(rows, (row, i) => row[i]);
  return {
    times(vector, out) {
      let sum = diagonal[0] * vector[0];
      for (let i = 1; i < size; i++) {
        out[i - 1] = sum + below[i] * vector[i];
        sum = below[i] * vector[i - 1] + diagonal[i] * vector[i];
      }
      out[size - 1] = sum;
    },
    rotate(vector) {
      work.set(vector);
      for (let row = size - 1; row > 0; row--) {
        const mirror = rows[row].byteOffset;
        kernels.addScaled(work.byteOffset, -kernels.dot(mirror, work.byteOffset, row), mirror, row);
      }
      vector.set(work);
    },
  };
}
