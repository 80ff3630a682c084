import { mean, range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { beforeAll, describe, expect, test } from 'vitest';
import { amountInWords } from '../../../src-shared/amounts.ts';
import { permuteJob, trainJob, validateJob } from '../../../src-shared/learn/jobs.ts';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { bandsOf } from '../../../src-shared/learn/quantity/bands.ts';
import { fitErrorModel, predictionInterval } from '../../../src-shared/learn/quantity/error-model.ts';
import { quantityFiguresOf } from '../../../src-shared/learn/quantity/figures.ts';
import { testQuantityModel } from '../../../src-shared/learn/quantity/frozen-model.ts';
import { measureSample } from '../../../src-shared/learn/quantity/measure.ts';
import { quantityObjections } from '../../../src-shared/learn/quantity/report.ts';
import { QUANTITY_RECIPES } from '../../../src-shared/learn/recipes/built-in.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { simulateCohort } from '../../../src-shared/simulator/cohort.ts';
import { simulateSample } from '../../../src-shared/simulator/sample.ts';
import { builtIn, cohortOf, keepRows, shuffledBetweenPatients } from '../../support/cohorts.ts';
import { runHere } from '../../support/jobs.ts';
import { bandRows } from '../../support/steps.ts';

const PLS_R = QUANTITY_RECIPES.find(({ name }) => name === 'pls-r');

function markerCohort(options) {
  const rows = bandRows({ patients: 45, classes: 3, ordered: true, quantified: true, ...options });
  const cohort = cohortOf(rows);
  return {
    ...cohort,
    quantity: { name: 'Marker', unit: 'g/L' },
    rows: cohort.rows.map((row, index) => ({ ...row, label: String(rows.quantities[index]) })),
  };
}

const replicatesOf = ({ axis, spectra }, patient, count = 3) =>
  spectra.slice(3 * patient, 3 * patient + count).map((y) => ({ x: axis, y }));
const widthOf = ([low, high]) => high - low;

test('the figures follow their formulas', () => {
  const cases = [
    [1, 2],
    [2, 2],
    [3, 5],
    [6, 5],
  ].map(([reference, predicted]) => ({
    ...{ reference, predicted, familiar: reference > 1 },
    interval: [predicted - 1, predicted + 1],
  }));
  const figures = quantityFiguresOf(cases, range(4), seededRandom(1));
  expect(figures).toMatchObject({
    rmse: Math.sqrt(6 / 4),
    bias: 0.5,
    r2: 1 - 6 / 14,
    coverage: 0.75,
    familiarRate: 0.75,
  });
  expect(figures.limitsOfAgreement[1]).toBeCloseTo(0.5 + 1.96 * Math.sqrt(5 / 3), 12);
});

test('a quantity that is constant but for one patient is refused, naming the rows', async () => {
  const cohort = markerCohort();
  const rows = cohort.rows.map((row) => ({ ...row, label: row.patient === 'P1' ? '7' : '5' }));
  await expect(runHere(validateJob, { ...cohort, rows }, PLS_R)).rejects.toThrow(/is 5 for all but .*row 5.*row 7/);
});

test('equal values share a band', () => {
  const values = Float64Array.of(0, 0, 0, 0, 0, 0, 0, 4, 9);
  expect(bandsOf(values, Int32Array.from(values.keys()))).toEqual({
    names: ['0', '4 to 9'],
    labels: Int32Array.of(0, 0, 0, 0, 0, 0, 0, 1, 1),
  });
});

describe('a prediction interval', () => {
  const normal = randomNormal.source(seededRandom(3))();
  const withError = (deviationAt) =>
    range(1, 20, 0.01).map((predicted) => ({ predicted, reference: predicted + deviationAt(predicted) * normal() }));

  test.each([
    ['constant', () => 0.5],
    ['proportional', (value) => Math.hypot(0.3, 0.05 * value)],
  ])('is 1.96 deviations wide at each end of the range, with a %s error', (_, deviationAt) => {
    const error = fitErrorModel(withError(deviationAt), 1900, 0);
    for (const value of [2, 18]) {
      const ratio = widthOf(predictionInterval(error, value, 3, 3)) / (2 * 1.96 * deviationAt(value));
      expect(Math.abs(ratio - 1)).toBeLessThan(0.12);
    }
  });

  test("is at least Student's", () => {
    const cases = range(10).map((predicted) => ({ predicted, reference: predicted + (-1) ** predicted }));
    expect(predictionInterval(fitErrorModel(cases, 10, 0), 0, 1, 1)[1]).toBeCloseTo(2.262157, 5);
  });
});

describe('a trained model', () => {
  const later = markerCohort({ seed: 2, patients: 60 });
  let model;
  beforeAll(async () => (model = await runHere(trainJob, markerCohort(), PLS_R, {})));

  test('needs no override, and passes a test on new patients', () => {
    expect(quantityObjections(model.report)).toEqual([]);
    const { verdict, rmse, coverage } = testQuantityModel(model, later);
    expect(verdict.outcome).toBe('passed');
    expect(rmse / model.report.rmse).toBeLessThan(1.3);
    expect(coverage).toBeGreaterThan(0.88);
  });

  test('fails a test in which the reference reads 15% higher', () => {
    const rows = later.rows.map((row) => ({ ...row, label: String(1.15 * row.label) }));
    expect(testQuantityModel(model, { ...later, rows }).verdict.outcome).toBe('failed');
  });

  test('gives a wider interval for one replicate than for three', () => {
    const [one, three] = [1, 3].map((count) => measureSample(model, replicatesOf(later, 1, count)).amount);
    expect(three.unit).toBe('g/L');
    expect(widthOf(one.interval)).toBeGreaterThan(1.2 * widthOf(three.interval));
  });

  test('gives no value for another specimen', () => {
    const foreign = replicatesOf(later, 1).map(({ x, y }) => ({ x, y: y.toReversed() }));
    expect(measureSample(model, foreign)).toMatchObject({ status: 'unfamiliar', amount: null });
  });

  test('does not load with its unit or a coefficient altered', () => {
    expect(() => parseModel(JSON.stringify({ ...model, quantity: { name: 'Marker', unit: 'mg/L' } }))).toThrow(
      /damaged/,
    );
    const altered = structuredClone(model);
    altered.pipeline.classifier.state.intercept += 0.01;
    expect(() => parseModel(JSON.stringify(altered))).toThrow(/no longer gives the scores/);
  });
});

test('a value with its decimal point lost is named, and does not stretch the validated range', async () => {
  const cohort = markerCohort();
  const rows = cohort.rows.map((row) => (row.patient === 'P4' ? { ...row, label: '6' } : row));
  const { warnings, validatedRange } = await runHere(validateJob, { ...cohort, rows }, PLS_R);
  expect(warnings.join()).toContain('Check the reference value of P4 (row 14: 6):');
  expect(validatedRange[1]).toBeLessThan(1.1);
});

test('a serum with twice the most glucose in the cohort reads above, and a contaminated one does not', async () => {
  const design = { protocol: 'atr-serum', seed: 1, panel: true, analyte: 'glucose' };
  const recipe = { ...PLS_R, steps: [{ type: 'range', ranges: [[950, 1700]] }] };
  const model = await runHere(trainJob, simulateCohort({ ...design, patients: 40, replicates: 2 }), recipe);
  const scans = simulateSample({ ...design, dryOnly: true, chemistry: { glucose: 26, protein: 70 } });
  const dry = scans.map(({ spectrum }) => spectrum);
  expect(amountInWords(measureSample(model, dry).amount)).toMatch(/^above 1[23]/);
  const withSilicone = dry.map(({ x, y }) => ({
    x,
    y: y.map((value, i) => value + 0.1 * Math.exp(-(((x[i] - 1030) / 15) ** 2))),
  }));
  expect(measureSample(model, withSilicone).status).toBe('unfamiliar');
});

test.each(QUANTITY_RECIPES)('with shuffled values, $name has no R² above 0, and needs an override', async (recipe) => {
  const cohort = markerCohort({ patients: 30, points: 60 });
  const reports = [];
  for (const seed of [1, 2])
    reports.push(await runHere(validateJob, shuffledBetweenPatients(cohort, seed), recipe, {}));
  expect(mean(reports, ({ r2 }) => r2)).toBeLessThanOrEqual(0);
  for (const report of reports) expect(quantityObjections(report)[0]).toMatch(/not clearly better/);
});

test.each([
  [
    'too few patients',
    (cohort) =>
      runHere(
        validateJob,
        keepRows(cohort, (_, row) => row < 27),
        PLS_R,
        {},
      ),
    /has 9, .* at least 10/,
  ],
  ['a recipe for classes', (cohort) => runHere(validateJob, cohort, builtIn('pls-da'), {}), /tells classes apart/],
  ['a permutation test', (cohort) => runHere(permuteJob, cohort, PLS_R, { permutations: 9 }), /for classes/],
])('refuses %s', async (_, job, message) => {
  await expect(job(markerCohort())).rejects.toThrow(message);
});

test('a specimen that holds none reads 0, and not "below 0"', async () => {
  const given = markerCohort();
  const least = Math.min(...given.rows.map(({ label }) => Number(label)));
  const rows = given.rows.map((row) => ({ ...row, label: String(Math.max(0, Number(row.label) - least - 0.2)) }));
  const model = await runHere(trainJob, { ...given, rows }, PLS_R);
  const estimates = range(45).map((patient) => measureSample(model, replicatesOf(given, patient)));
  const slightlyNegative = estimates.filter(({ score, amount }) => amount && score < 0 && amount.interval[1] > 0);
  expect(slightlyNegative.length).toBeGreaterThan(0);
  for (const { amount } of slightlyNegative) expect(amountInWords(amount)).toMatch(/^0(\.0+)? g\/L$/);
});
