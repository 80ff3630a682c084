import { identifierKey } from '../../identifiers.ts';
import { checkOneLabelEach, type Cohort, type CohortRow } from '../../learn/cohort.ts';

export interface LoadedCohort extends Cohort {
  /** What was merged, left out or cropped on the way in. */
  notes: string[];
}

/** The label is empty where there is none yet. */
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
  const rows = drafts.map(({ replicate, source, extras, ...draft }) => {
    const patient = patientOf(draft.patient);
    const sample = draft.sample === null ? patient : sampleOf(draft.sample);
    return { patient, sample, replicate, source, label: labelOf(draft.label), extras };
  });
  // Samples may be numbered within each patient: visit 1, visit 2.
  const owners = new Map(rows.map(({ sample, patient }) => [sample, patient]));
  const isShared = rows.some(({ sample, patient }) => owners.get(sample) !== patient);

  const counts = new Map<string, number>();
  const settled = rows.map((row) => {
    const sample = isShared ? `${row.patient}/${row.sample}` : row.sample;
    const count = (counts.get(sample) ?? 0) + 1;
    counts.set(sample, count);
    return { ...row, sample, replicate: row.replicate ?? String(count) };
  });
  checkOneLabelEach(settled);
  return settled;
}
