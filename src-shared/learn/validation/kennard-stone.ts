import { squaredDistances } from '../kernels/dense.ts';
import { residentMatrix } from '../kernels/resident-matrix.ts';
import { withScratch } from '../kernels/wasm.ts';
import { argmax, columnMeans, type Matrix } from '../rows.ts';

const BLOCK_ROWS = 512;

function farthestPair(values: Matrix): number[] {
  let best = { distance: -1, pair: [0, 1] };
  for (let start = 0; start < values.length; start += BLOCK_ROWS) {
    squaredDistances(values.slice(start, start + BLOCK_ROWS), values.slice(start)).forEach((distances, row) => {
      const other = argmax(distances);
      if (distances[other] > best.distance) best = { distance: distances[other], pair: [start + row, start + other] };
    });
  }
  return best.pair;
}

/** Kennard and Stone (1969): the two rows farthest apart, then each time the row farthest from all those chosen. */
export function kennardStone(values: Matrix, count: number): number[] {
  const centre = columnMeans(values);
  const deviation = (row: number): Float64Array => values[row].map((value, column) => value - centre[column]);
  const norms = values.map((_, row) => deviation(row).reduce((total, value) => total + value * value, 0));
  const chosen = [...new Set(farthestPair(values))];
  const nearest = new Float64Array(values.length).fill(Infinity);
  withScratch((scratch) => {
    const matrix = residentMatrix(scratch, values, centre);
    for (let position = 0; position < chosen.length; position++) {
      const latest = chosen[position];
      matrix.times(deviation(latest)).forEach((product, row) => {
        nearest[row] = Math.min(nearest[row], norms[row] + norms[latest] - 2 * product);
      });
      nearest[latest] = -Infinity;
      if (position === chosen.length - 1 && chosen.length < count) chosen.push(argmax(nearest));
    }
  });
  return chosen;
}
