import { expect, test } from 'vitest';
import { fitPipeline, scoreSamples, scoreSamplesAndSingles } from '../../src-shared/learn/pipeline.ts';
import { takeRows } from '../../src-shared/learn/rows.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { bandRows, expectClose } from '../support/steps.ts';

test.each([
  { steps: [], classifier: { type: 'lda' } },
  { steps: [{ type: 'average-replicates' }], classifier: { type: 'lda' } },
  { steps: [], classifier: { type: 'ensemble' } },
])('a single score is what the spectrum would get with no replicates: %j', (plan) => {
  const { pipeline } = fitPipeline(plan, bandRows({ patients: 8, points: 30 }), { random: seededRandom(1) });
  const held = bandRows({ patients: 2, points: 30, seed: 2 });
  const { scores, singleScores } = scoreSamplesAndSingles(pipeline, held);
  expect(scores).toEqual(scoreSamples(pipeline, held));
  held.values.forEach((_, row) =>
    expectClose(singleScores[row], scoreSamples(pipeline, takeRows(held, [row]))[0], 1e-9),
  );
});
