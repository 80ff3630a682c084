import { greatest, range, sum } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import { coverage, interpolate } from '../../spectrum/resample.ts';
import type { Range } from '../../spectrum/spectrum.ts';
import { cubicAt } from '../disturbances/move-bands.ts';
import { centred, dot } from '../kernels/dense.ts';
import { binning } from '../preprocess/binning.ts';
import { columnMeans, indicesWhere, type Matrix } from '../rows.ts';
import { narrowBands } from './smoothing.ts';
import { formatSpan } from '../../format.ts';

const LEAST_SHARED = 0.5;
const MOST_BINS = 410;

/** In cm-1. */
const SHIFTS = range(-12, 12.1, 0.25);

/** A shift must take this much of the disagreement away, since some shift always fits the noise a little better. */
const LEAST_GAIN = 0.1;

/** The mean spectrum of each standard, as one instrument measured it. */
export interface Measured {
  axis: Float64Array;
  means: Matrix;
  /** Where an assay keeps less of each spectrum than these have. */
  within?: Range;
}

export interface SharedAxis {
  /** The points of the first instrument's axis that the second has too, and where its bands put them. */
  columns: number[];
  axis: Float64Array;
  shift: number;
  /** The instruments are compared on about this many points: no more than the second really has. */
  bins: number;
}

export const atColumns = (y: Float64Array, columns: number[]): Float64Array =>
  Float64Array.from(columns, (column) => y[column]);

/** From -1 to 1: how alike the differences among the standards are on the two instruments. Both are binned. */
export function agreement(first: Matrix, second: Matrix): number {
  const [a, b] = [first, second].map((means) => centred(means).map(narrowBands));
  const product = (left: Matrix, right: Matrix): number => sum(left, (y, row) => dot(y, right[row]));
  return product(a, b) / (Math.sqrt(product(a, a) * product(b, b)) || 1);
}

function shiftedBy(first: Float64Array, second: Measured, shift: number): SharedAxis {
  const [covered, kept = covered] = [coverage({ x: second.axis }), second.within];
  const [low, high] = [Math.max(covered[0], kept[0]), Math.min(covered[1], kept[1])];
  const positions = first.map((x) => x + shift);
  const found = interpolate({ x: second.axis, y: columnMeans(second.means) }, positions);
  const columns = indicesWhere(
    first.length,
    (i) => positions[i] >= low && positions[i] <= high && Number.isFinite(found[i]),
  );
  const axis = atColumns(positions, columns);
  const own = second.axis.filter((x) => x >= axis[0] && x <= axis[axis.length - 1]).length;
  return { columns, axis, shift, bins: Math.max(2, Math.min(MOST_BINS, own)) };
}

export function sharedAxis(first: Measured, second: Measured): SharedAxis {
  const { columns, axis, bins } = shiftedBy(first.axis, second, 0);
  if (columns.length < Math.max(2, LEAST_SHARED * first.axis.length)) {
    throw new Refusal(
      `Too little shared range: the model reads ${formatSpan(first.axis)}, and the standards, from ${formatSpan(second.axis)}, have ${Math.floor((100 * columns.length) / first.axis.length)}% of its points. A transfer needs ${100 * LEAST_SHARED}%.`,
    );
  }
  const bin = binning(axis, bins);
  const own = first.means.map((y) => bin(atColumns(y, columns)));
  const [low, high] = [second.axis[0], second.axis[second.axis.length - 1]];
  const misfitAt = (shift: number): number => {
    const positions = axis.map((x) => Math.max(low, Math.min(high, x + shift)));
    const moved = second.means.map((y) => bin(positions.map((position) => cubicAt(second.axis, y, position) || 0)));
    return 1 - Math.max(0, agreement(own, moved)) ** 2;
  };
  const best = greatest(SHIFTS, (shift) => -misfitAt(shift)) ?? 0;
  return shiftedBy(first.axis, second, misfitAt(best) < (1 - LEAST_GAIN) * misfitAt(0) ? best : 0);
}
