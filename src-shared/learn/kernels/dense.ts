import { columnMeans, zeros, type Matrix } from '../rows.ts';

type Vectors = readonly ArrayLike<number>[];

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += a[index] * b[index];
  return sum;
}

/** target += factor * source */
export function addScaled(target: Float64Array, factor: number, source: ArrayLike<number>): void {
  for (let index = 0; index < target.length; index++) target[index] += factor * source[index];
}

export function transpose(values: Vectors): Matrix {
  const columns = zeros(values[0].length, values.length);
  values.forEach((row, index) => {
    for (let column = 0; column < row.length; column++) columns[column][index] = row[column];
  });
  return columns;
}

export function centred(values: Vectors, centre: ArrayLike<number> = columnMeans(values)): Matrix {
  const result = zeros(values.length, centre.length);
  values.forEach((row, index) => {
    const output = result[index];
    for (let column = 0; column < output.length; column++) output[column] = row[column] - centre[column];
  });
  return result;
}

/** A Bᵀ: entry (i, j) is the dot product of a[i] and b[j]. With one argument, the Gram matrix at half the cost. */
export function crossProducts(a: Vectors, b: Vectors = a): Matrix {
  return a.map((left) => Float64Array.from(b, (right) => dot(left, right)));
}

/** Squared Euclidean distances from each row of a to each row of b. */
export function squaredDistances(a: Vectors, b: Vectors = a): Matrix {
  // Spectra are mostly their mean; taking it out first keeps the digits that the subtraction below would lose.
  const centre = columnMeans(b);
  const right = centred(b, centre);
  const left = a === b ? right : centred(a, centre);
  const distances = crossProducts(left, right);
  const rightNorms = right.map((row) => dot(row, row));
  distances.forEach((row, i) => {
    const norm = dot(left[i], left[i]);
    for (let j = 0; j < row.length; j++) row[j] = Math.max(0, norm + rightNorms[j] - 2 * row[j]);
    if (a === b) row[i] = 0;
  });
  return distances;
}
