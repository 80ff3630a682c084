import type { Matrix } from '../rows.ts';
import { addScaled, dot } from './dense.ts';

/** A symmetric matrix as Q T Qᵀ, with Q orthogonal and T tridiagonal. */
export interface Tridiagonal {
  /** T v */
  times(vector: Float64Array): Float64Array;
  /** Replaces v by Qᵀ v. */
  rotate(vector: Float64Array): void;
}

/** Applies I - u uᵀ, where u has a squared length of 2 or 0, to the leading entries of a vector. */
function reflect(vector: Float64Array, mirror: Float64Array): void {
  const along = dot(mirror, vector);
  for (let i = 0; i < mirror.length; i++) vector[i] -= along * mirror[i];
}

/** Reflects the rows and columns of the leading block, of which only the lower triangle is kept up. */
function reflectBlock(matrix: Matrix, mirror: Float64Array): void {
  const size = mirror.length;
  const image = new Float64Array(size);
  for (let i = 0; i < size; i++) {
    const row = matrix[i];
    const weight = mirror[i];
    let sum = row[i] * weight;
    for (let j = 0; j < i; j++) {
      sum += row[j] * mirror[j];
      image[j] += row[j] * weight;
    }
    image[i] += sum;
  }
  addScaled(image, -dot(mirror, image) / 2, mirror);
  for (let i = 0; i < size; i++) {
    const row = matrix[i];
    const weight = mirror[i];
    const moved = image[i];
    for (let j = 0; j <= i; j++) row[j] -= weight * image[j] + moved * mirror[j];
  }
}

/** Householder reduction, from the last row up. It overwrites `matrix`. */
export function tridiagonalise(matrix: Matrix): Tridiagonal {
  const size = matrix.length;
  const below = new Float64Array(size + 1);
  const mirrors: Matrix = [];
  for (let row = size - 1; row > 0; row--) {
    const mirror = matrix[row].slice(0, row);
    const length = Math.sqrt(dot(mirror, mirror));
    if (length === 0) continue;
    const last = mirror[row - 1];
    below[row] = last > 0 ? -length : length;
    mirror[row - 1] -= below[row];
    const factor = 1 / Math.sqrt(length * (length + Math.abs(last)));
    for (let i = 0; i < row; i++) mirror[i] *= factor;
    reflectBlock(matrix, mirror);
    mirrors.push(mirror);
  }
  const diagonal = Float64Array.from(matrix, (row, i) => row[i]);
  return {
    times(vector) {
      const product = new Float64Array(size);
      product[0] = diagonal[0] * vector[0];
      for (let i = 1; i < size; i++) {
        product[i - 1] += below[i] * vector[i];
        product[i] = below[i] * vector[i - 1] + diagonal[i] * vector[i];
      }
      return product;
    },
    rotate: (vector) => mirrors.forEach((mirror) => reflect(vector, mirror)),
  };
}
