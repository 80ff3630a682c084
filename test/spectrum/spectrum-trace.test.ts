import { describe, expect, it } from 'vitest';
import { reduceToColumns, valueAt, valueLimits } from '../../src-shared/spectrum/spectrum-trace.ts';

const x = Float64Array.from({ length: 7469 }, (_, index) => 400 + (index * 3600) / 7468);
const wave = () => x.map((position) => Math.sin(position));

describe('reducing a spectrum to pixels', () => {
  it('keeps at most two points a pixel, in order, with every spike', () => {
    const y = wave();
    y[1234] = 50;
    y[6001] = -50;
    const kept = reduceToColumns({ x, y }, [400, 4000], 600);
    expect(kept.length).toBeLessThanOrEqual(2 * 601);
    expect(kept).toEqual(expect.arrayContaining([1234, 6001]));
    expect(kept).toEqual(kept.toSorted((left, right) => left - right));
  });

  it('keeps every point of a close zoom, and one beyond each edge', () => {
    expect(reduceToColumns({ x: [1, 2, 3, 4, 5, 6], y: [0, 1, 0, 1, 0, 1] }, [2.5, 4.5], 100)).toEqual([1, 2, 3, 4]);
  });

  it('leaves a gap where the instrument blanked the spectrum', () => {
    const curve = { x: [1, 2, 3, 4, 5], y: [7, NaN, NaN, 3, 4] };
    expect(reduceToColumns(curve, [1, 5], 100)).toEqual([0, -1, 3, 4]);
    expect(valueLimits([curve], [1, 5])).toEqual([3, 7]);
    expect([0, 3, 4.2].map((position) => valueAt(curve, position))).toEqual([NaN, NaN, 3]);
  });
});
