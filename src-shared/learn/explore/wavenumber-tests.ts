import { bisectLeft, range, shuffler } from 'd3-array';
import type { Random } from '../../random.ts';
import { centred, crossProducts, dot, transpose } from '../kernels/dense.ts';
import type { Matrix } from '../rows.ts';

const PERMUTATIONS = 1999;
const BATCH = 250;

export interface WavenumberTests {
  /** Student's t with pooled variance, positive where the first group is higher. */
  t: number[];
  /** The share of shuffles whose largest |t|, at any wavenumber, is as large (Westfall and Young). */
  pValues: number[];
}

/** A permutation t-test at each wavenumber between two groups of independent spectra, corrected for testing them all. */
export function wavenumberTests(first: Matrix, second: Matrix, random: Random): WavenumberTests {
  const count = first.length + second.length;
  // t rises with the correlation between a column and the grouping, so every shuffle is one row of a matrix product.
  const columns = transpose(centred([...first, ...second])).map((column) => {
    const varies = column.some((value) => value !== column[0]);
    const factor = varies ? 1 / Math.sqrt((dot(column, column) * first.length * second.length) / count) : 0;
    return column.map((value) => value * factor);
  });
  const grouping = new Float64Array(count).fill(1, 0, first.length);
  const [observed] = crossProducts([grouping], columns);
  const shuffle = shuffler(random);
  const maxima = Float64Array.from(
    range(0, PERMUTATIONS, BATCH).flatMap((done) => {
      const shuffles = range(Math.min(BATCH, PERMUTATIONS - done)).map(() => shuffle(grouping.slice()));
      return crossProducts(shuffles, columns).map((row) =>
        row.reduce((most, r) => (Math.abs(r) > most ? Math.abs(r) : most), 0),
      );
    }),
  ).sort();
  return {
    t: Array.from(observed, (r) => r * Math.sqrt((count - 2) / Math.max(1 - r * r, Number.EPSILON))),
    pValues: Array.from(observed, (r) => 1 - bisectLeft(maxima, Math.abs(r) - 1e-12) / (PERMUTATIONS + 1)),
  };
}
