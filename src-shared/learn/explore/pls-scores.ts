import type { Random } from '../../random.ts';
import { centred, crossProducts, dot } from '../kernels/dense.ts';
import { fitPls } from '../pls/projection.ts';
import { indicesWhere, takeRows, type LabelledRows, type Matrix } from '../rows.ts';
import { assignFolds, patientsPerClass } from '../validation/folds.ts';

const FOLDS = 5;

export interface PlsScores {
  /** From a fit to all the rows. These pull the classes apart even when the labels mean nothing. */
  fitted: number[][];
  /** Each row from a fit without its patient, turned to face the same way. Null if a class has only one patient. */
  heldOut: number[][] | null;
}

/** Scores of unit variance among the rows that were fitted. */
export function plsScores(rows: LabelledRows, count: number, random: Random): PlsScores {
  const whole = fitPls(rows, count, 'nipals');
  const project = (training: LabelledRows, values: Matrix): number[][] => {
    const { centre, rotations } = training === rows ? whole : fitPls(training, count, 'nipals');
    const factors = rotations.map(
      (rotation, a) => Math.sign(dot(rotation, whole.rotations[a] ?? rotation)) * Math.sqrt(training.values.length - 1),
    );
    return crossProducts(centred(values, centre), rotations).map((row) =>
      whole.rotations.map((_, a) => (a < row.length ? row[a] * factors[a] : 0)),
    );
  };
  const fitted = project(rows, rows.values);
  const foldCount = Math.min(FOLDS, ...patientsPerClass(rows));
  if (foldCount < 2) return { fitted, heldOut: null };
  const folds = assignFolds(rows, foldCount, random);
  const heldOut = new Array<number[]>(folds.length);
  for (let fold = 0; fold < foldCount; fold++) {
    const held = indicesWhere(folds.length, (row) => folds[row] === fold);
    const training = takeRows(
      rows,
      indicesWhere(folds.length, (row) => folds[row] !== fold),
    );
    project(training, takeRows(rows, held).values).forEach((scores, at) => (heldOut[held[at]] = scores));
  }
  return { fitted, heldOut };
}
