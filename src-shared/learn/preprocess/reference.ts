import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { covers, interpolate } from '../../spectrum/resample.ts';
import { DECLARED_UNITS, isTransmittance, UNIT_NAMES, type WorkingUnit } from '../../spectrum/spectrum.ts';
import { formatSpan } from '../../format.ts';

export const MOST_REFERENCE_POINTS = 100_000;

const numbers = z.array(z.number()).min(2).max(MOST_REFERENCE_POINTS);

/** A measured spectrum that a recipe carries, so that the recipe and its models never depend on a file. */
export const referenceSchema = z
  .strictObject({
    /** The name of the file that it was read from. */
    file: z.string().max(300),
    /** What that file was in; null where it does not say and its values would suit either technique. */
    unit: z.enum(DECLARED_UNITS).nullable(),
    /** Rising, in cm-1; `y` is absorbance or counts. */
    x: numbers,
    y: numbers,
  })
  .refine(
    ({ x, y }) => x.length === y.length && x.every((each, i) => i === 0 || each > x[i - 1]),
    'x must rise, and y must have a value for each x',
  );

export type Reference = z.infer<typeof referenceSchema>;

/** The recipe editor offers a file to choose for it. */
export const referenceSetting = (
  title: string,
  description: string,
): z.ZodDefault<z.ZodNullable<z.ZodType<Reference>>> =>
  referenceSchema.nullable().default(null).meta({ title, description, format: 'spectrum' });

export function checkReferenceUnit({ file, unit }: Reference, ofSpectra: WorkingUnit): void {
  if (unit === null || (isTransmittance(unit) ? 'absorbance' : unit) === ofSpectra) return;
  throw new Refusal(
    `${file} is in ${UNIT_NAMES[unit]}, and the cohort's spectra are in ${ofSpectra}. Choose a spectrum that was measured in the same way as the cohort.`,
  );
}

export function referenceOn(axis: Float64Array, { file, x, y }: Reference): Float64Array {
  const spectrum = { x: Float64Array.from(x), y: Float64Array.from(y) };
  const advice = 'Choose another spectrum, or put a narrower Range step before this one.';
  if (!covers(spectrum, [axis[0], axis[axis.length - 1]])) {
    throw new Refusal(`${file} runs from ${formatSpan(x)}, and is needed from ${formatSpan(axis)}. ${advice}`);
  }
  const values = interpolate(spectrum, axis);
  const gap = axis.filter((_, i) => Number.isNaN(values[i]));
  if (gap.length > 0) throw new Refusal(`${file} has no values from ${formatSpan(gap)}. ${advice}`);
  return values;
}
