import { bisectCenter, bisectLeft, bisectRight } from 'd3-array';
import type { Range } from './spectrum.ts';

/** `x` rises; `y` is NaN where the instrument blanked it. */
export interface Curve {
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/**
 * The indices worth drawing across `columns` pixels: the lowest and highest point of each, so that a spike survives,
 * with one point beyond each edge. -1 marks a gap.
 */
export function reduceToColumns({ x, y }: Curve, [low, high]: Range, columns: number): number[] {
  const end = Math.min(x.length, bisectRight(x, high) + 1);
  const perUnit = columns / (high - low);
  const kept: number[] = [];
  let index = Math.max(0, bisectLeft(x, low) - 1);
  while (index < end) {
    if (!Number.isFinite(y[index])) {
      if (kept.at(-1) !== -1) kept.push(-1);
      index++;
      continue;
    }
    const columnEnd = low + (Math.floor((x[index] - low) * perUnit) + 1) / perUnit;
    let lowest = index;
    let highest = index;
    for (index++; index < end && x[index] < columnEnd && Number.isFinite(y[index]); index++) {
      if (y[index] < y[lowest]) lowest = index;
      if (y[index] > y[highest]) highest = index;
    }
    kept.push(Math.min(lowest, highest));
    if (lowest !== highest) kept.push(Math.max(lowest, highest));
  }
  return kept;
}

/** The lowest and highest value of each curve within a stretch of the axis. */
export function valueLimits(curves: readonly Curve[], [low, high]: Range): number[] {
  return curves.flatMap(({ x, y }) => {
    let lowest = Infinity;
    let highest = -Infinity;
    for (let index = bisectLeft(x, low), end = bisectRight(x, high); index < end; index++) {
      const value = y[index];
      if (value < lowest) lowest = value;
      if (value > highest) highest = value;
    }
    return [lowest, highest];
  });
}

export function valueAt({ x, y }: Curve, position: number): number {
  return position < x[0] || position > x[x.length - 1] ? NaN : y[bisectCenter(x, position)];
}
