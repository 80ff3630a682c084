import { range } from 'd3-array';
import { eachRowOfPairs } from '../kernels/dense.ts';
import { evenlySpread, type Matrix } from '../rows.ts';

/** For each point asked about, `count` others, the nearest first: entry `point * count + rank`. */
export interface Neighbours {
  count: number;
  others: Int32Array;
  distances: Float64Array;
}

/** Below this, a distance between unit vectors is rounding. */
const LEAST_DISTANCE = 1e-7;
const OPPOSITE = 2;
/** Up to this many points, every pair is compared. */
const CELL_SIZE = 3000;
/** A point is also a candidate in the cells next to its own, so that a border seldom hides it. */
const CELLS_A_POINT = 4;

export function noNeighbours(points: number, count: number): Neighbours {
  return {
    count,
    others: new Int32Array(points * count),
    distances: new Float64Array(points * count).fill(OPPOSITE),
  };
}

/** Fills the entries `slots` of `into` for the points `asked`. All points are unit vectors. */
export function findNeighbours(
  points: Matrix,
  asked: number[],
  among: number[],
  into: Neighbours,
  slots: number[] = range(asked.length),
): Neighbours {
  const { count, others, distances } = into;
  const cosines = new Float64Array(count);
  const [left, right] = [asked, among].map((some) => some.map((point) => points[point]));
  eachRowOfPairs('crossProducts', left, right, (products, row) => {
    const start = slots[row] * count;
    let least = cosines.fill(-1)[0];
    for (let column = 0; column < products.length; column++) {
      const cosine = products[column];
      if (cosine <= least || among[column] === asked[row]) continue;
      let rank = count - 1;
      for (; rank > 0 && cosines[rank - 1] < cosine; rank--) {
        cosines[rank] = cosines[rank - 1];
        others[start + rank] = others[start + rank - 1];
      }
      cosines[rank] = cosine;
      others[start + rank] = among[column];
      least = cosines[count - 1];
    }
    for (let rank = 0; rank < count; rank++)
      distances[start + rank] = Math.sqrt(Math.max(LEAST_DISTANCE ** 2, 2 - 2 * cosines[rank]));
  });
  return into;
}

/** Every point's neighbours. A large cohort is cut into cells around some of its points, and searched cell by cell. */
export function allNeighbours(points: Matrix, count: number): Neighbours {
  const all = range(points.length);
  const found = noNeighbours(all.length, count);
  if (all.length <= CELL_SIZE) return findNeighbours(points, all, all, found);
  const centres = evenlySpread(all, Math.ceil(Math.sqrt(all.length)));
  const near = findNeighbours(points, all, centres, noNeighbours(all.length, CELLS_A_POINT)).others;
  const cells = new Map(centres.map((centre) => [centre, { own: [] as number[], candidates: [centre] }]));
  for (const point of all) {
    cells.get(cells.has(point) ? point : near[point * CELLS_A_POINT])?.own.push(point);
    for (let rank = 0; rank < CELLS_A_POINT; rank++)
      cells.get(near[point * CELLS_A_POINT + rank])?.candidates.push(point);
  }
  for (const { own, candidates } of cells.values())
    findNeighbours(points, own, candidates.length > count ? candidates : all, found, own);
  return found;
}
