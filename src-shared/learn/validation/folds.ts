import { shuffler } from 'd3-array';
import type { Random } from '../../random.ts';
import { groupRows, indicesWhere, takeRows, type LabelledRows, type Split } from '../rows.ts';

type Design = Pick<LabelledRows, 'patients' | 'labels' | 'classCount'>;

/** In each class: one to hold out, and two to tune between. */
export const FEWEST_PATIENTS = 3;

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

/** A split by row numbers. */
export interface RowSplit {
  training: number[];
  held: number[];
}

export function rowSplit(rowCount: number, isHeld: (row: number) => boolean): RowSplit {
  return { training: indicesWhere(rowCount, (row) => !isHeld(row)), held: indicesWhere(rowCount, isHeld) };
}

export function rowSplits(folds: Int32Array): RowSplit[] {
  return [...new Set(folds)].sort((a, b) => a - b).map((fold) => rowSplit(folds.length, (row) => folds[row] === fold));
}

export function splitAt(rows: LabelledRows, folds: Int32Array, fold: number): Split {
  const { training, held } = rowSplit(folds.length, (row) => folds[row] === fold);
  return { training: takeRows(rows, training), held: takeRows(rows, held) };
}

/** How many of the held rows belong to a patient who is also in training. */
export function leakedRows({ training, held }: RowSplit, patients: Int32Array): number {
  const seen = new Set(training.map((row) => patients[row]));
  return held.filter((row) => seen.has(patients[row])).length;
}

/** As many of `count` folds as leave every class on both sides: none if some class has a single patient. */
export function patientSplits(rows: LabelledRows, count: number, random: Random): Split[] {
  const possible = Math.min(count, ...(rows.quantities ? [new Set(rows.patients).size] : patientsPerClass(rows)));
  if (possible < 2) return [];
  const folds = assignFolds(rows, possible, random);
  return Array.from({ length: possible }, (_, fold) => splitAt(rows, folds, fold));
}
