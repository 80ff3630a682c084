import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { paperJob } from '../../../src-shared/learn/jobs.ts';
import { kennardStone } from '../../../src-shared/learn/validation/kennard-stone.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import oracle from '../../oracles/models.json' with { type: 'json' };
import { builtIn, cohortOf, sharedCohort } from '../../support/cohorts.ts';
import { QUICK_PLS, runHere, withShortSearch } from '../../support/jobs.ts';
import { sharedIsMissing } from '../../support/shared-data.ts';
import { bandRows, labelledRows } from '../../support/steps.ts';

const cohort = cohortOf(bandRows({ classes: 3, points: 60 }));

test('Kennard-Stone picks the rows that NumPy does', () => {
  const { x, chosen } = oracle.kennardStone;
  expect(kennardStone(labelledRows(x).values, 13)).toEqual(chosen);
});

test.each([
  ['pls-da', {}, 72, 72],
  ['dissimilarity', { folds: 6, repeats: 2 }, 144, 144],
  ['pls-svm', { resamples: 3, tuningFolds: 3 }, 54, 0],
])("%s's protocol counts the test spectra whose patient was in training", async (name, design, testSpectra, leaked) => {
  const recipe = withShortSearch(builtIn(name));
  const report = await runHere(paperJob, cohort, { ...recipe, paper: { ...recipe.paper, ...design } });
  expect(report).toMatchObject({ protocol: 'paper', testSpectra, pairs: { length: 3 } });
  // By chance, all three replicates of a patient can fall in one fold.
  expect(leaked - report.testSpectraWithPatientInTraining).toBeOneOf(name === 'dissimilarity' ? [0, 3, 6, 9] : [0]);
  expect(report.testAccuracy).toBeGreaterThan(0.9);
  expect(report.warnings[0]).toContain(`of ${testSpectra} test spectra had their patient in training`);
});

test('selection on all rows finds a signal in pure noise, and is warned of; on training rows it does not', async () => {
  const normal = randomNormal.source(seededRandom(3))();
  const noise = cohortOf(labelledRows(range(90).map(() => range(400).map(normal))));
  const under = (selection) =>
    runHere(paperJob, noise, {
      name: 'noise',
      steps: [{ type: 'stepwise', most: 20 }],
      classifier: { type: 'lda' },
      paper: { type: 'kennard-stone', selection },
    });
  const [leaky, sound] = await Promise.all(['all-rows', 'training-rows'].map(under));
  expect(leaky.testAccuracy).toBeGreaterThan(0.85);
  expect(sound.testAccuracy).toBeLessThan(0.68);
  expect([leaky, sound].map(({ warnings }) => /selected on all rows/.test(warnings.join()))).toEqual([true, false]);
});

test('a recipe from no paper has no such protocol', async () => {
  await expect(runHere(paperJob, cohort, QUICK_PLS)).rejects.toThrow(/names no paper's protocol/);
});

describe.skipIf(sharedIsMissing)("the GWO-SVM paper's protocol", () => {
  test.each([
    ['covid-saliva-ftir-wood', 'gwo-svm-ftir', 0.95, 1],
    ['covid-serum-raman-yin', 'gwo-svm-raman', 0.85, 0.8],
  ])('on %s comes near the published score', async (name, recipe, accuracy, leakedShare) => {
    const report = await runHere(paperJob, await sharedCohort(name), builtIn(recipe));
    expect(report.testAccuracy).toBeGreaterThanOrEqual(accuracy);
    expect(report.testSpectraWithPatientInTraining / report.testSpectra).toBeGreaterThanOrEqual(leakedShare);
  });
});
