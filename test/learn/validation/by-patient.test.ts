import { deviation, mean, range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { learningCurveJob, validateJob } from '../../../src-shared/learn/jobs.ts';
import { overrideReasons } from '../../../src-shared/learn/validation/report.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { cohortOf, keepRows, shuffledBetweenPatients } from '../../support/cohorts.ts';
import { QUICK_PLS, runHere } from '../../support/jobs.ts';
import { bandRows, labelledRows } from '../../support/steps.ts';

const fresh = (design) => cohortOf(bandRows({ points: 40, ...design }));
const foldsBy = (foldOf) => [
  { name: 'repeat1', foldOf: new Map(range(24).map((patient) => [`P${patient}`, foldOf(patient)])) },
];

async function foldTasks(cohort, recipe, options) {
  const tasks = [];
  const report = await runHere(
    validateJob,
    cohort,
    recipe,
    options,
    (task) => task.name === 'fold' && tasks.push(task),
  );
  // The folds of the split by spectrum have no probes.
  return { report, tasks: tasks.filter(({ input }) => input.probes) };
}

/** Replicates that are nearly copies, and no signal: all that can be learnt is who is who. */
function fingerprints() {
  const normal = randomNormal.source(seededRandom(5))();
  const own = range(20).map(() => range(30).map(normal));
  const patients = range(60).map((row) => Math.floor(row / 3));
  const values = patients.map((patient) => own[patient].map((value) => value + 0.05 * normal()));
  return cohortOf(labelledRows(values, { patients, labels: patients.map((patient) => patient % 2) }));
}

test('with labels shuffled, even a recipe that selects by label stays at chance, while a split by spectrum does not', async () => {
  const recipe = {
    name: 'leaky',
    steps: [{ type: 'stepwise', most: 6 }],
    classifier: { type: 'pls-da', components: 4 },
  };
  const reports = await Promise.all(
    range(10).map((seed) => runHere(validateJob, shuffledBetweenPatients(fingerprints(), seed), recipe, { seed })),
  );
  const scores = reports.map(({ balancedAccuracy }) => balancedAccuracy);
  expect(mean(scores)).toBeLessThan(0.5 + (2 * deviation(scores)) / Math.sqrt(10));
  expect(mean(reports, ({ bySpectrum }) => bySpectrum.balancedAccuracy)).toBeGreaterThan(0.85);
  expect(reports.filter((report) => /chance/.test(overrideReasons(report).join())).length).toBeGreaterThanOrEqual(8);
});

test("a held-out patient's label and spectra have no effect on the scores of the rest of the fold", async () => {
  const recipe = { name: 'learning', steps: [{ type: 'scale' }, { type: 'stepwise' }], classifier: { type: 'pls-da' } };
  const folds = foldsBy((patient) => patient % 3);
  const changed = fresh();
  for (const row of range(3)) {
    changed.rows[row].label = 'ill';
    changed.spectra[row].reverse();
  }
  const [before, after] = await Promise.all([fresh(), changed].map((cohort) => foldTasks(cohort, recipe, { folds })));
  expect(after.tasks[0].output.scores.slice(1)).toEqual(before.tasks[0].output.scores.slice(1));
  expect(after.tasks[1].output.scores).not.toEqual(before.tasks[1].output.scores);
});

test('a clear cohort is reported as such, and needs no override', async () => {
  const report = await runHere(validateJob, fresh(), QUICK_PLS);
  expect(report).toMatchObject({
    balancedAccuracy: 1,
    auroc: 1,
    positive: 'ill',
    patients: 24,
    spectra: 72,
    folds: 5,
    repeats: 3,
    warnings: [],
  });
  expect(report.confusion).toEqual([
    [12, 0],
    [0, 12],
  ]);
  expect(overrideReasons(report)).toEqual([]);
});

test('given folds are used as they stand, and AUROC is the mean over them', async () => {
  const { report, tasks } = await foldTasks(fresh({ effect: 0.03 }), QUICK_PLS, {
    folds: foldsBy((patient) => 1 + Math.floor(patient / 8)),
  });
  expect(tasks.map(({ input }) => input.split.held)).toEqual([range(24), range(24, 48), range(48, 72)]);
  const areas = tasks.map(({ output: { scores } }) => {
    const [healthy, ill] = [0, 1].map((label) =>
      scores.filter((_, patient) => patient % 2 === label).map(([a, b]) => b - a),
    );
    return mean(ill.flatMap((high) => healthy.map((low) => +(high > low))));
  });
  expect(mean(areas)).toBeLessThan(1);
  expect(report.auroc).toBeCloseTo(mean(areas), 10);
});

test.each([undefined, foldsBy((patient) => patient % 3)])(
  'identical spectra under two IDs are reported and kept on one side',
  async (folds) => {
    const cohort = fresh();
    cohort.spectra[14] = cohort.spectra[0].slice();
    const { report, tasks } = await foldTasks(cohort, QUICK_PLS, { folds });
    expect(report.warnings[0]).toMatch(/Identical spectra.*P0 \(row 2\) and P4 \(row 16\)/);
    for (const { input } of tasks.slice(0, report.folds * report.repeats))
      expect(input.split.held.includes(1)).toBe(input.split.held.includes(12));
  },
);

test("a patient's samples may differ in class, and still share a fold", async () => {
  const cohort = fresh();
  cohort.rows.forEach((row, index) => (row.patient = `P${Math.floor(index / 6)}`));
  const { report, tasks } = await foldTasks(cohort, QUICK_PLS);
  expect(report).toMatchObject({ patients: 12, samples: 24, balancedAccuracy: 1 });
  for (const { input } of tasks.slice(0, 15)) expect(input.split.held.includes(0)).toBe(input.split.held.includes(5));
});

test('a confounder in the label sheet is a warning and needs an override', async () => {
  const cohort = fresh();
  for (const row of cohort.rows) row.extras = { site: row.label === 'ill' ? 'ward' : 'campus' };
  const report = await runHere(validateJob, cohort, QUICK_PLS);
  expect(report.warnings).toEqual([expect.stringMatching(/confounder.*"site"/)]);
  expect(overrideReasons(report)).toEqual(report.warnings);
});

test('the learning curve rises for a hard problem and is flat for an easy one', async () => {
  const recipe = {
    ...QUICK_PLS,
    steps: [{ type: 'scale', method: 'unit' }],
    classifier: { type: 'pls-da', components: 2 },
  };
  const normal = randomNormal.source(seededRandom(2))();
  const hard = cohortOf(labelledRows(range(120).map((row) => range(300).map(() => normal() + 0.2 * (row % 2)))));
  const rising = await runHere(learningCurveJob, hard, recipe);
  expect(rising.points.map(({ patients }) => patients)).toEqual([24, 48, 72, 96]);
  expect(rising.stillRising).toBe(true);
  expect((await runHere(learningCurveJob, fresh({ effect: 1 }), QUICK_PLS)).stillRising).toBe(false);
});

describe('bad input is refused by name', () => {
  const edited = (edit) => {
    const cohort = fresh();
    edit(cohort);
    return cohort;
  };
  const withSteps = (...steps) => ({ ...QUICK_PLS, steps });
  const negated = edited(({ spectra }) => (spectra[40] = spectra[40].map((value) => -value)));

  test.each([
    ['one class', { cohort: keepRows(fresh(), ({ label }) => label === 'ill') }, /only one class, "ill"/],
    [
      'too few patients',
      { cohort: keepRows(fresh(), ({ label }, row) => label === 'healthy' || row < 12) },
      /Too few patients.*"ill" has 2 \(P1, P3\)/,
    ],
    [
      'two labels',
      { cohort: edited(({ rows }) => (rows[7].label = 'ill')) },
      /patient P2 is labelled "healthy" \(row 8, row 10\) and "ill" \(row 9\)/,
    ],
    [
      'a value that is not finite',
      { cohort: edited(({ spectra }) => (spectra[4][0] = NaN)) },
      /patient P1 \(row 6\).*not finite at 900/,
    ],
    [
      'a constant spectrum',
      { cohort: edited(({ spectra }) => spectra[9].fill(2)) },
      /patient P3 \(row 11\) is constant/,
    ],
    [
      'a range outside the data',
      { recipe: withSteps({ type: 'range', ranges: [[2800, 3000]] }) },
      /range 2800 to 3000 is outside/,
    ],
    [
      'a spectrum that a step cannot take',
      { cohort: negated, recipe: withSteps({ type: 'normalise', method: 'mean' }) },
      /patient P13 \(row 42\) cannot be normalised/,
    ],
    [
      'the same inside a fold',
      { cohort: negated, recipe: withSteps({ type: 'outliers', limit: 50 }, { type: 'normalise', method: 'mean' }) },
      /patient P13 \(row 42\) cannot be normalised/,
    ],
    ['an unknown step', { recipe: withSteps({ type: 'smooth' }) }, /steps\[0\]\.type.*savitzky-golay/],
    ['a misspelt setting', { recipe: withSteps({ type: 'savitzky-golay', windw: 5 }) }, /steps\[0\].*windw/],
    [
      'a setting out of bounds',
      { recipe: { ...QUICK_PLS, classifier: { type: 'svm', wolves: 1 } } },
      /classifier\.wolves/,
    ],
    ['an unknown positive class', { options: { positive: 'covid' } }, /"covid" is not in the cohort/],
    ['an impossible target', { options: { targets: { sensitivity: 90 } } }, /sensitivity must be from 0.5/],
    [
      'a patient with no fold',
      { cohort: fresh({ patients: 25 }), options: { folds: foldsBy((patient) => patient % 3) } },
      /no fold in "repeat1" for patient P24/,
    ],
    [
      'a fold that holds a whole class',
      { options: { folds: foldsBy((patient) => patient % 2) } },
      /Fold 0 of "repeat1" holds every patient of class "healthy"/,
    ],
  ])('%s', async (_, { cohort = fresh(), recipe = QUICK_PLS, options }, message) => {
    await expect(runHere(validateJob, cohort, recipe, options)).rejects.toMatchObject({
      name: 'Refusal',
      message: expect.stringMatching(message),
    });
  });

  test('a blank outside the range in use is no fault', async () => {
    const cohort = edited(({ spectra }) => (spectra[4][0] = NaN));
    expect(
      (await runHere(validateJob, cohort, withSteps({ type: 'range', ranges: [[950, 1800]] }))).balancedAccuracy,
    ).toBe(1);
  });
});
