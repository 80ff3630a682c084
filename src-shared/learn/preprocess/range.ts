import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { covers } from '../../spectrum/resample.ts';
import type { Range } from '../../spectrum/spectrum.ts';
import { indicesWhere, mapRows, type Rows } from '../rows.ts';
import { defineStep } from '../step.ts';

const FEWEST_POINTS = 3;

/** Either end may come first, since FTIR ranges are usually written from high to low. */
export const rangeSchema = z.tuple([z.number(), z.number()]);

export const columnsSchema = z.object({ columns: z.array(z.int().nonnegative()).min(1) });

function pointsWithin(axis: Float64Array, ends: Range): number[] {
  const [low, high] = ends.toSorted((a, b) => a - b);
  return indicesWhere(axis.length, (i) => axis[i] >= low && axis[i] <= high);
}

function outside(axis: Float64Array, ranges: Range[]): Refusal {
  const named = ranges.map((range) => range.join(' to ')).join(' and ');
  return new Refusal(
    `The range ${named} is outside the spectra, or too narrow: they run from ${axis[0]} to ${axis[axis.length - 1]}.`,
  );
}

/** The points of a range that the axis must cover. */
export function coveredPoints(axis: Float64Array, range: Range): number[] {
  const points = pointsWithin(axis, range);
  if (points.length < FEWEST_POINTS || !covers({ x: axis }, [Math.min(...range), Math.max(...range)]))
    throw outside(axis, [range]);
  return points;
}

export function takeColumns(rows: Rows, columns: readonly number[]): Rows {
  const take = (input: Float64Array, output: Float64Array): void => {
    for (let i = 0; i < columns.length; i++) output[i] = input[columns[i]];
  };
  const axis = new Float64Array(columns.length);
  take(rows.axis, axis);
  return mapRows(rows, take, axis);
}

export const rangeStep = defineStep({
  type: 'range',
  title: 'Range',
  description: 'Keeps one or several ranges of wavenumbers.',
  settings: z.object({
    ranges: z
      .array(rangeSchema)
      .min(1)
      .max(50)
      .default([[900, 1800]])
      .meta({ title: 'Ranges (cm⁻¹)' }),
    partial: z.boolean().default(false).meta({ title: 'Accept spectra that cover only a part' }),
  }),
  state: columnsSchema,
  learnsFrom: 'nothing',
  keepsUnit: true,
  fit({ ranges, partial }, { axis }) {
    const kept = new Set(ranges.flatMap((range) => (partial ? pointsWithin : coveredPoints)(axis, range)));
    if (kept.size < FEWEST_POINTS) throw outside(axis, ranges);
    return { columns: [...kept].sort((a, b) => a - b) };
  },
  apply: ({ columns }, rows) => takeColumns(rows, columns),
});
