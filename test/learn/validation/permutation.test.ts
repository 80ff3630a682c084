import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { permuteJob } from '../../../src-shared/learn/jobs.ts';
import { labelShuffler } from '../../../src-shared/learn/validation/permutation.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { cohortOf } from '../../support/cohorts.ts';
import { QUICK_PLS, runHere } from '../../support/jobs.ts';
import { bandRows } from '../../support/steps.ts';

const cohort = (design) => cohortOf(bandRows({ points: 20, replicates: 2, ...design }));

test.each([QUICK_PLS.classifier, { type: 'lda' }])(
  'a real signal beats every shuffle with $type, and p is never 0',
  async (classifier) => {
    const report = await runHere(
      permuteJob,
      cohort({ points: 40 }),
      { ...QUICK_PLS, classifier },
      { permutations: 29 },
    );
    expect(report).toMatchObject({ observed: 1, pValue: 1 / 30, permuted: { length: 29 } });
  },
);

test('a pilot cohort can show a plain difference, and one too small for that says so', async () => {
  const [pilot, tiny] = await Promise.all(
    [12, 6].map((patients) =>
      runHere(permuteJob, cohort({ patients, effect: 1, points: 40 }), QUICK_PLS, { permutations: 499 }),
    ),
  );
  // Six folds of two would give 2 / 2^6, and three of four give 2 / 6^3.
  expect(pilot.pValue).toBeLessThan(0.02);
  expect(tiny.warnings).toEqual([expect.stringMatching(/would give p = 0\.2/)]);
});

test('with no signal, p-values are spread evenly and not bunched near 0', async () => {
  const recipe = { ...QUICK_PLS, classifier: { type: 'pls-da', components: 2 } };
  const reports = await Promise.all(
    range(30).map((seed) =>
      runHere(permuteJob, cohort({ effect: 0, patients: 12, seed }), recipe, { permutations: 19, seed }),
    ),
  );
  const below = (level) => reports.filter(({ pValue }) => pValue <= level).length;
  expect(below(0.1)).toBeLessThanOrEqual(6);
  expect(below(0.6)).toBeGreaterThanOrEqual(9);
});

test('labels move between whole patients within a fold, or among the samples of a patient who has two classes', () => {
  const design = {
    samples: range(8),
    patients: [0, 0, 1, 2, 3, 4, 5, 5],
    labels: [0, 0, 1, 1, 0, 1, 0, 1],
    classCount: 2,
  };
  const draws = Array.from({ length: 200 }, labelShuffler(design, [0, 0, 0, 1, 1, 1, 0, 0], seededRandom(1)));
  for (const l of draws) expect([l[0] - l[1], l[0] + l[2], l[3] + l[4] + l[5], l[6] + l[7]]).toEqual([0, 1, 2, 1]);
  expect(new Set(draws.map(String)).size).toBe(2 * 3 * 2);
});
