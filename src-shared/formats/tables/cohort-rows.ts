import { identifierKey } from '../../identifiers.ts';
import type { Cohort, CohortRow } from '../../learn/cohort.ts';
import { Refusal } from '../../refusal.ts';
import type { DeclaredUnit } from '../../spectrum/spectrum.ts';

export interface CohortOptions {
  /** The unit of values that state none. Without it they are absorbance, unless they can only be Raman counts. */
  unit?: DeclaredUnit;
  /** How the names of instrument files give patient, sample and replicate. */
  pattern?: string;
}

export interface LoadedCohort extends Cohort {
  /** What was merged, left out or cropped on the way in. */
  notes: string[];
}

export type DraftRow = Omit<CohortRow, 'sample' | 'replicate'> & { sample: string | null; replicate: string | null };

/** The first spelling of an ID or label stands for all that differ from it only in case or outer spaces. */
function firstSpelling(): (text: string) => string {
  const spellings = new Map<string, string>();
  return (text) => {
    const spelling = spellings.get(identifierKey(text)) ?? text.trim();
    spellings.set(identifierKey(text), spelling);
    return spelling;
  };
}

/** Unifies spellings, makes sample names unique, numbers replicates that have none, and refuses clashing labels. */
export function settleRows(drafts: DraftRow[]): CohortRow[] {
  const [patientOf, sampleOf, labelOf] = [firstSpelling(), firstSpelling(), firstSpelling()];
  const rows = drafts.map((draft) => {
    const patient = patientOf(draft.patient);
    return {
      ...draft,
      patient,
      sample: draft.sample === null ? patient : sampleOf(draft.sample),
      label: labelOf(draft.label),
    };
  });
  // Samples may be numbered within each patient: visit 1, visit 2.
  const owners = new Map(rows.map(({ sample, patient }) => [sample, patient]));
  const isShared = rows.some(({ sample, patient }) => owners.get(sample) !== patient);

  const samples = new Map<string, { first: DraftRow; count: number }>();
  return rows.map((row) => {
    const sample = isShared ? `${row.patient}/${row.sample}` : row.sample;
    const seen = samples.get(sample) ?? { first: row, count: 0 };
    samples.set(sample, seen);
    seen.count++;
    if (seen.first.label !== row.label) {
      const isUnnamed = row.sample === row.patient;
      throw new Refusal(
        `${isUnnamed ? 'Patient' : `Sample ${row.sample} of patient`} ${row.patient} is "${seen.first.label}" in ${seen.first.source} but "${row.label}" in ${row.source}.` +
          (isUnnamed ? ' If these are different visits, add a "sample" column.' : ''),
      );
    }
    return { ...row, sample, replicate: row.replicate ?? String(seen.count) };
  });
}
