import { identifierKey } from '../identifiers.ts';
import { Refusal } from '../refusal.ts';
import type { WorkingUnit } from '../spectrum/spectrum.ts';

export interface CohortRow {
  patient: string;
  /** The specimen, where a patient gave several; otherwise the patient's ID. A label belongs to a sample. */
  sample: string;
  replicate: string;
  label: string;
  /** Where the user finds this row, for messages: "row 12" or a file name. */
  source: string;
  /** Whatever else is known, by column name, such as date, instrument or operator. The confounder audit tries each. */
  extras: Record<string, string>;
}

/** Labelled spectra on one rising axis. `spectra[i]` belongs to `rows[i]`. */
export interface Cohort {
  axis: Float64Array;
  spectra: Float64Array[];
  rows: CohortRow[];
  unit: WorkingUnit;
  simulated: boolean;
}

/** Adds columns from a sheet that is keyed by the `identifierKey` of each patient. */
export function withExtras(cohort: Cohort, sheet: Map<string, Record<string, string>>): Cohort {
  if (!cohort.rows.some(({ patient }) => sheet.has(identifierKey(patient)))) {
    throw new Refusal(
      `The sheet of further columns names none of the cohort's patients, such as ${cohort.rows.at(0)?.patient}.`,
    );
  }
  return {
    ...cohort,
    rows: cohort.rows.map((row) => ({ ...row, extras: { ...row.extras, ...sheet.get(identifierKey(row.patient)) } })),
  };
}
