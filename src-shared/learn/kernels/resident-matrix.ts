import { padded, type Scratch } from './wasm.ts';

/** A matrix copied once into the kernels' memory, for many products with vectors. */
export interface ResidentMatrix {
  /** A v */
  times(vector: ArrayLike<number>): Float64Array;
  /** Aᵀ w */
  transposeTimes(weights: ArrayLike<number>): Float64Array;
}

/** `centre`, if given, is taken from every row. */
export function residentMatrix(
  scratch: Scratch,
  values: readonly Float64Array[],
  centre?: Float64Array,
): ResidentMatrix {
  const width = values[0].length;
  const [rows, columns] = [padded(values.length), padded(width)];
  const stride = columns * 8;
  const matrix = scratch.f64(rows * columns);
  values.forEach((row, index) => {
    const start = index * columns;
    if (centre) for (let column = 0; column < width; column++) matrix[start + column] = row[column] - centre[column];
    else matrix.set(row, start);
  });
  const byRow = scratch.f64(rows);
  const byColumn = scratch.f64(columns);
  return {
    times(vector) {
      byColumn.set(vector);
      scratch.kernels.rowProducts(matrix.byteOffset, rows, stride, stride, byColumn.byteOffset, byRow.byteOffset);
      return byRow.slice(0, values.length);
    },
    transposeTimes(weights) {
      byRow.set(weights);
      scratch.kernels.combineRows(matrix.byteOffset, rows, stride, stride, byRow.byteOffset, byColumn.byteOffset);
      return byColumn.slice(0, width);
    },
  };
}
