import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import type { Random } from '../../random.ts';
import type { Technique } from '../../spectrum/spectrum.ts';
import { familiarityLimit, fitDomain, shapesOf } from '../familiarity.ts';
import { usualStrengths } from '../guard/gauge.ts';
import { scoreEach, type Scores } from '../guard/scoring.ts';
import { measureTolerances, TRIAL_SAMPLES, trialsOf } from '../guard/tolerances.ts';
import { strangersAmong } from '../guard/two-people.ts';
import { addScaled, centred } from '../kernels/dense.ts';
import type { Model } from '../model.ts';
import type { Pipeline } from '../pipeline.ts';
import { asSamples, evenlySpread, type LabelledRows, type Matrix } from '../rows.ts';
import { rowSplit } from '../validation/folds.ts';
import { shareRows } from '../validation/shared-rows.ts';
import type { Runner } from '../validation/tasks.ts';
import { differencesOf } from './differences.ts';
import { leavingOut, type Pairs } from './pairs.ts';

const MOST_REPLICATES = 3;

/** The cohort as the second instrument might measure it: each sample with a random mix of the standards' residuals. */
function imagined(pairs: Pairs, random: Random): Matrix[] {
  const { known, standards, usualReplicates } = pairs;
  const { expected, residuals } = differencesOf(pairs);
  const normal = randomNormal.source(random)();
  const scatter = standards.flatMap(({ replicates }) => (replicates.length > 1 ? centred(replicates) : []));
  const withMixOf = (spectrum: Float64Array, changes: Matrix, freedom: number): Float64Array => {
    const y = spectrum.slice();
    for (const change of changes) addScaled(y, normal() / Math.sqrt(freedom), change);
    return y;
  };
  const replicated = standards.filter(({ replicates }) => replicates.length > 1).length;
  return known.map((sample) => {
    const mean = withMixOf(expected(sample), residuals, residuals.length - 1);
    return range(Math.min(MOST_REPLICATES, usualReplicates)).map(() =>
      withMixOf(mean, scatter, scatter.length - replicated),
    );
  });
}

function unlabelled(axis: Float64Array, samples: Matrix[]): LabelledRows {
  const rows = asSamples(axis, samples);
  return { ...rows, labels: rows.samples.map(() => 0), classCount: 1 };
}

interface Moving {
  pairs: Pairs;
  pipeline: Pipeline;
  technique: Technique;
  /** Puts scores on the guard's scale. */
  answerOf(scores: Scores): number[] | null;
  /** Whether the model that is being moved checks for two people's replicates. */
  checksPeople: boolean;
}

/**
 * What is familiar on the second instrument is learnt from the imagined cohort. How far from it sound samples lie is learnt
 * from the real standards, each left out in turn.
 */
export async function secondGuard(
  runner: Runner,
  { pairs, pipeline, technique, answerOf, checksPeople }: Moving,
  random: Random,
): Promise<Pick<Model, 'guard' | 'familiarity'>> {
  const { axis, standards, usualReplicates } = pairs;
  const cohortOf = (some: Pairs): Matrix[] => [
    ...imagined(some, random),
    ...some.standards.map(({ replicates }) => replicates),
  ];
  const folds = await Promise.all(
    leavingOut(pairs).map(({ held, rest }) => {
      const training = cohortOf(rest);
      const rows = unlabelled(axis, [...training, ...held.map(({ replicates }) => replicates)]);
      const split = rowSplit(rows.values.length, (row) => rows.samples[row] >= training.length);
      return runner.run('foldGauge', shareRows(rows), { split, technique });
    }),
  );
  const rows = unlabelled(axis, cohortOf(pairs));
  const shared = shareRows(rows);
  const [gauge, people] = await Promise.all([
    runner.run('finalGauge', shared, { technique }),
    checksPeople && usualReplicates > 1
      ? runner.run('twoPeople', shared, { technique, usualReplicates: Math.min(MOST_REPLICATES, usualReplicates) })
      : null,
  ]);
  const check = people?.check;
  const usual = usualStrengths(folds.flatMap(({ readings }) => readings));
  const trials = evenlySpread(standards, TRIAL_SAMPLES).map(({ second }, at) => {
    const copies = trialsOf(gauge, usual, second, at % 2 === 0 ? 1 : -1).map((copy) => [copy]);
    return scoreEach(pipeline, axis, copies).map(answerOf);
  });
  return {
    familiarity: {
      domain: fitDomain({ ...rows, values: shapesOf(rows.values) }),
      limit: familiarityLimit(folds.flatMap(({ distances }) => distances)),
    },
    guard: {
      meters: gauge.meters,
      tolerances: measureTolerances(usual, trials),
      measuredOn: 'held-out-patients',
      twoPeople:
        check && standards.every(({ replicates }) => strangersAmong(check, axis, replicates).length === 0)
          ? check
          : null,
    },
  };
}
