import { range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { divideAtLabels, fitPipeline, scoreSamples, transformSplit, type Plan } from '../pipeline.ts';
import { classifierOf } from '../recipes/recipe.ts';
import { argmax, groupRows, type Matrix } from '../rows.ts';
import { splitAt } from './folds.ts';
import type { TaskContext } from './task-context.ts';

const TUNING_FOLDS = 5;

interface PermutedFold {
  plan: Plan;
  seed: number;
  folds: Int32Array;
  fold: number;
  /** Each gives the label of every sample, by its number. */
  labellings: Int32Array[];
}

/** For each labelling, how many of the fold's samples of each class a model trained under it gets right. */
export function permuteFold(
  { plan, seed, folds, fold, labellings }: PermutedFold,
  { rows, progress }: TaskContext,
): number[][] {
  const [unsupervised, supervised] = divideAtLabels(plan.steps);
  const split = transformSplit(unsupervised, splitAt(rows, folds, fold), seededRandom(seed));
  const { training, held } = split;
  const samples = groupRows(held.samples);
  const tally = (scoresUnder: (labelOfSample: Int32Array) => Matrix): number[][] =>
    labellings.map((labelOfSample, index) => {
      const right = range(rows.classCount).map(() => 0);
      scoresUnder(labelOfSample).forEach((scores, sample) => {
        const label = labelOfSample[held.samples[samples[sample][0]]];
        if (argmax(scores) === label) right[label]++;
      });
      progress((index + 1) / labellings.length);
      return right;
    });

  const classifier = classifierOf(plan.classifier);
  if (!classifier.relabel || supervised.length > 0) {
    return tally((labelOfSample) => {
      const relabelled = { ...training, labels: training.samples.map((sample) => labelOfSample[sample]) };
      return scoreSamples(
        fitPipeline({ ...plan, steps: supervised }, relabelled, { random: seededRandom(seed) }).pipeline,
        held,
      );
    });
  }
  // Labels move only within a fold, so unions of the other folds are stratified under every labelling.
  const foldOfSample = new Map(Array.from(rows.samples, (sample, row) => [sample, folds[row]]));
  const tuningFolds = training.samples.map((sample) => (foldOfSample.get(sample) ?? 0) % TUNING_FOLDS);
  const inner = [...new Set(tuningFolds)].map((tuningFold) => splitAt(training, tuningFolds, tuningFold));
  return classifier.relabel(classifier.settings.parse(plan.classifier), split, inner, tally);
}
