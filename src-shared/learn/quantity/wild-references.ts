import { groups, mean, quantile } from 'd3-array';
import { type CohortRow, listSome } from '../cohort.ts';
import type { Prediction } from './error-model.ts';

/** As a multiple of the error that nine in ten samples stay within. For normal errors it is 8 standard deviations. */
const WILD = 5;

/** The rows of the samples whose reference value is far from anything that their spectra show, as after a slip of the pen. */
export function wildReferences(cases: (Prediction & { row: number })[]): number[] {
  const errors = groups(cases, ({ row }) => row).map(([row, repeats]) => ({
    row,
    size: Math.abs(mean(repeats, ({ predicted, reference }) => predicted - reference) ?? 0),
  }));
  const limit = WILD * (quantile(errors, 0.9, ({ size }) => size) ?? Infinity);
  return errors.filter(({ size }) => size > limit).map(({ row }) => row);
}

export function wildReferenceWarnings(rows: CohortRow[]): string[] {
  if (rows.length === 0) return [];
  const named = rows.map(({ patient, source, label }) => `${patient} (${source}: ${label})`);
  return [
    `Check the reference value of ${listSome(named)}: the spectra show something quite different. It counts in the figures, but not towards the validated range.`,
  ];
}
