import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { listSome } from '../cohort.ts';
import { groupRows } from '../rows.ts';
import { rowSplits, type RowSplit } from './folds.ts';
import type { Study } from './study.ts';

/** One repeat of a validation: the fold of each patient, by `identifierKey`. */
export interface GivenFolds {
  name: string;
  foldOf: Map<string, number>;
}

/** Patients who share a spectrum all take the fold of the first. */
export function givenSplits({ cohort, rows, classes }: Study, { name, foldOf }: GivenFolds): RowSplit[] {
  const missing = new Set(
    cohort.rows.map(({ patient }) => patient).filter((patient) => !foldOf.has(identifierKey(patient))),
  );
  if (missing.size > 0)
    throw new Refusal(`The folds file gives no fold in "${name}" for patient ${listSome([...missing])}.`);
  const folds = new Int32Array(cohort.rows.length);
  const foldOfRow = (row: number): number => foldOf.get(identifierKey(cohort.rows[row].patient)) ?? 0;
  for (const members of groupRows(rows.patients)) for (const row of members) folds[row] = foldOfRow(members[0]);
  const splits = rowSplits(folds);
  for (const { training, held } of splits) {
    const present = new Set(training.map((row) => rows.labels[row]));
    const absent = classes.find((_, k) => !present.has(k));
    if (absent === undefined) continue;
    throw new Refusal(
      `Fold ${foldOfRow(held[0])} of "${name}" holds every patient of class "${absent}", which leaves none to train on.`,
    );
  }
  return splits;
}
