import { shuffler } from 'd3-array';
import type { Random } from '../../random.ts';
import { groupRows, indicesWhere, takeRows, type LabelledRows, type Split } from '../rows.ts';

type Design = Pick<LabelledRows, 'patients' | 'labels' | 'classCount'>;

/** For each class, how many patients gave a sample of it. */
export function patientsPerClass({ patients, labels, classCount }: Design): number[] {
  const members = Array.from({ length: classCount }, () => new Set<number>());
  labels.forEach((label, row) => members[label].add(patients[row]));
  return members.map((member) => member.size);
}

/** The rows of each patient, shuffled, then ordered by class. A patient with several labels counts under the rarest. */
export function patientsByClass(design: Design, random: Random): number[][][] {
  const sizes = patientsPerClass(design);
  const strata = sizes.map((): number[][] => []);
  for (const rows of shuffler(random)(groupRows(design.patients))) {
    const labels = rows.map((row) => design.labels[row]);
    strata[labels.reduce((rarest, label) => (sizes[label] < sizes[rarest] ? label : rarest))].push(rows);
  }
  return strata;
}

/** The fold of each row, from 0: whole patients, dealt out class by class. */
export function assignFolds(design: Design, count: number, random: Random): Int32Array {
  const folds = new Int32Array(design.labels.length);
  patientsByClass(design, random)
    .flat()
    .forEach((rows, position) => rows.forEach((row) => (folds[row] = position % count)));
  return folds;
}

export function splitAt(rows: LabelledRows, folds: Int32Array, fold: number): Split {
  const side = (held: boolean): number[] => indicesWhere(folds.length, (row) => (folds[row] === fold) === held);
  return { training: takeRows(rows, side(false)), held: takeRows(rows, side(true)) };
}

/** As many of `count` folds as leave every class on both sides: none if some class has a single patient. */
export function patientSplits(rows: LabelledRows, count: number, random: Random): Split[] {
  const possible = Math.min(count, ...patientsPerClass(rows));
  if (possible < 2) return [];
  const folds = assignFolds(rows, possible, random);
  return Array.from({ length: possible }, (_, fold) => splitAt(rows, folds, fold));
}
