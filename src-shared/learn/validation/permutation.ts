import { groups, mean, range, shuffler, sum } from 'd3-array';
import type { Random } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { figuresOfMerit } from '../merit/figures.ts';
import { classifierOf } from '../recipes/recipe.ts';
import { classSizes, groupRows, type LabelledRows } from '../rows.ts';
import { scoreSpectra } from './by-spectrum.ts';
import { assignFolds, patientsPerClass, rowSplits } from './folds.ts';
import type { Session } from './session.ts';

export interface PermutationReport {
  /** (b + 1) / (n + 1), where b of n permutations scored at least as well as the true labels. */
  pValue: number;
  /** Cross-validated balanced accuracy by sample, with the true labels and with each permutation. */
  observed: number;
  permuted: number[];
  /** With the true labels, and each spectrum scored on its own. */
  spectrumAccuracy: number;
  folds: number;
  warnings: string[];
}

const MOST_FOLDS = 10;
/** One to hold out, and two to tune between. */
const FEWEST_FOLDS = 3;
/** A cohort that cannot give a p below this is warned of. */
const CONVINCING_P = 0.01;
const MOST_PERMUTATIONS = 100_000;
/** Labellings in one task, where a task has nothing to prepare that more of them would share. */
const PLAIN_BATCH = 25;

type Design = Omit<LabelledRows, 'values' | 'axis'>;

/**
 * Gives fresh labels for every sample. Patients swap labels with others in their fold, so the folds stay stratified and
 * the test is exact. A patient whose samples differ in class has them swapped among those samples.
 */
export function labelShuffler(
  { samples, patients, labels }: Design,
  folds: Int32Array,
  random: Random,
): () => Int32Array {
  const byPatient = groupRows(patients);
  const hasOneLabel = (rows: number[]): boolean => rows.every((row) => labels[row] === labels[rows[0]]);
  const pools = [
    ...groups(byPatient.filter(hasOneLabel), ([row]) => folds[row]).map(([, members]) => members),
    ...byPatient
      .filter((rows) => !hasOneLabel(rows))
      .map((rows) => groups(rows, (row) => samples[row]).map(([, members]) => members)),
  ];
  const shuffle = shuffler(random);
  const sampleCount = new Set(samples).size;
  return () => {
    const shuffled = new Int32Array(sampleCount);
    for (const pool of pools) {
      const dealt = shuffle(pool.map(([row]) => labels[row]));
      pool.forEach((rows, member) => rows.forEach((row) => (shuffled[samples[row]] = dealt[member])));
    }
    return shuffled;
  };
}

export function checkPermutations(permutations: number): void {
  if (Number.isInteger(permutations) && permutations >= 1 && permutations <= MOST_PERMUTATIONS) return;
  throw new Refusal(`The number of permutations must be a whole number from 1 to ${MOST_PERMUTATIONS}.`);
}

/** A shuffle that groups the samples as the truth does, under whatever names, scores as well as it. */
function powerWarnings([truth, ...shuffles]: Int32Array[], classCount: number): string[] {
  const alike = shuffles.filter((labels) => {
    const renamed = new Int32Array(classCount);
    labels.forEach((label, sample) => (renamed[label] = truth[sample]));
    return labels.every((label, sample) => renamed[label] === truth[sample]);
  });
  const least = (alike.length + 1) / (shuffles.length + 1);
  if (alike.length === 0 || least <= CONVINCING_P) return [];
  return [
    `With so few patients, even classes that differ plainly would give p = ${Number(least.toPrecision(2))}. A large p does not show that they are alike.`,
  ];
}

/** Repeats the whole cross-validation, tuning included, under labels shuffled between patients. */
export async function permutationTest(session: Session, permutations: number): Promise<PermutationReport> {
  const { rows, plan, random } = session;
  // Labels move only within a fold, and one patient of each class there would leave just two ways to deal them.
  const pairs = Math.floor(Math.min(...patientsPerClass(rows)) / 2);
  const foldCount = Math.max(FEWEST_FOLDS, Math.min(MOST_FOLDS, pairs));
  const folds = assignFolds(rows, foldCount, random);
  const truth = Int32Array.from(groupRows(rows.samples), ([row]) => rows.labels[row]);
  const labellings = [truth, ...Array.from({ length: permutations }, labelShuffler(rows, folds, random))];
  const batch = classifierOf(plan.classifier).relabel ? labellings.length : PLAIN_BATCH;
  const seed = session.nextSeed();
  const trueRun = scoreSpectra(session, rows, rowSplits(folds), { plan });
  const permutedRuns = Promise.all(
    range(foldCount).map(async (fold) => {
      const batches = range(0, labellings.length, batch).map((start) =>
        session.run('permuteFold', rows, {
          plan,
          seed,
          folds,
          fold,
          labellings: labellings.slice(start, start + batch),
        }),
      );
      return (await Promise.all(batches)).flat();
    }),
  );
  const [{ cases }, rightByFold] = await Promise.all([trueRun, permutedRuns]);
  const [observed, ...permuted] = labellings.map(
    (labelling, index) =>
      mean(classSizes(labelling, rows.classCount), (size, k) => sum(rightByFold, (right) => right[index][k]) / size) ??
      0,
  );
  const asGood = permuted.filter((score) => score >= observed - 1e-12).length;
  return {
    pValue: (asGood + 1) / (permutations + 1),
    observed,
    permuted,
    spectrumAccuracy: figuresOfMerit(cases).accuracy,
    folds: foldCount,
    warnings: [...session.study.warnings, ...powerWarnings(labellings, rows.classCount)],
  };
}
