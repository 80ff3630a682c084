import { least, sort } from 'd3-array';
import { identifierKey } from '../../identifiers.ts';
import { Refusal } from '../../refusal.ts';
import { listSome } from '../cohort.ts';
import { groupRows, type LabelledRows } from '../rows.ts';
import { rowSplits, type RowSplit } from './folds.ts';
import type { Study } from './study.ts';

/** One repeat of a validation: the fold of each patient, by `identifierKey`. */
export interface GivenFolds {
  name: string;
  foldOf: Map<string, number>;
}

/** IDs that count as one patient may have been given several folds. They take whichever has the fewest of their class. */
function settleFolds({ patients, labels }: LabelledRows, given: number[]): Int32Array {
  const folds = new Int32Array(given.length);
  const filled = new Map<string, number>();
  const choices = groupRows(patients).map((members) => ({ members, own: new Set(members.map((row) => given[row])) }));
  for (const { members, own } of sort(choices, (choice) => choice.own.size)) {
    const place = (fold: number): string => `${fold} ${labels[members[0]]}`;
    const fill = (fold: number): number => filled.get(place(fold)) ?? 0;
    const fold = least(own, fill) ?? 0;
    filled.set(place(fold), fill(fold) + 1);
    for (const row of members) folds[row] = fold;
  }
  return folds;
}

export function givenSplits({ cohort, rows, classes }: Study, { name, foldOf }: GivenFolds): RowSplit[] {
  const missing = new Set(
    cohort.rows.map(({ patient }) => patient).filter((patient) => !foldOf.has(identifierKey(patient))),
  );
  if (missing.size > 0)
    throw new Refusal(`The folds file gives no fold in "${name}" for patient ${listSome([...missing])}.`);
  const folds = settleFolds(
    rows,
    cohort.rows.map(({ patient }) => foldOf.get(identifierKey(patient)) ?? 0),
  );
  const splits = rowSplits(folds);
  if (splits.length < 2) throw new Refusal(`The folds file puts every patient in one fold in "${name}".`);
  for (const { training, held } of cohort.quantity ? [] : splits) {
    const present = new Set(training.map((row) => rows.labels[row]));
    const absent = classes.find((_, k) => !present.has(k));
    if (absent === undefined) continue;
    throw new Refusal(
      `Fold ${folds[held[0]]} of "${name}" holds every patient of class "${absent}", which leaves none to train on.`,
    );
  }
  return splits;
}
