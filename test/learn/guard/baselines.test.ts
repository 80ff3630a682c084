import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { trainJob } from '../../../src-shared/learn/jobs.ts';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { classifySample } from '../../../src-shared/learn/screen.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { builtIn, cohortOf } from '../../support/cohorts.ts';
import { asFileTwo, unguarded } from '../../support/earlier-model.ts';
import { runHere, withShortSearch } from '../../support/jobs.ts';
import { labelledRows } from '../../support/steps.ts';

const axis = range(900, 1800, 10);

/** Every spectrum has the same baseline and scale, so training teaches a classifier nothing about either. */
function level(patients, seed) {
  const normal = randomNormal.source(seededRandom(seed))();
  const values = range(patients).map((patient) => {
    const bands = [1080, 1240, 1540, 1650].map((at, k) => [at, 0.3 + 0.02 * normal() + 0.15 * (k === patient % 2)]);
    const height = (x) => bands.reduce((total, [at, size]) => total + size * Math.exp(-(((x - at) / 30) ** 2)), 0.05);
    return axis.map((x) => height(x) + 0.001 * normal());
  });
  return cohortOf(labelledRows(values, { axis }));
}

const later = level(6, 2);
const CHANGES = {
  offset: (y, _, size) => y + size,
  slope: (y, along, size) => y + size * along,
  curve: (y, along, size) => y + size * (2 * along - 1) ** 2,
  scale: (y, _, size) => y * Math.exp(3 * size),
};
const screen = (model, change, size) =>
  later.spectra.map((y, row) => ({
    label: later.rows[row].label,
    ...classifySample(model, [{ x: later.axis, y: y.map((value, i) => change(value, i / y.length, size)) }]),
  }));
const wrongCalls = (model) =>
  Object.values(CHANGES)
    .flatMap((change) => [-2, -0.5, -0.1, -0.01, 0.01, 0.1, 0.5, 2].flatMap((size) => screen(model, change, size)))
    .filter(({ call, label }) => call !== null && call !== label);

describe.each([
  withShortSearch(builtIn('pls-svm')),
  builtIn('dissimilarity'),
  { name: 'scores', steps: [{ type: 'msc' }, { type: 'pca' }, { type: 'scale' }], classifier: { type: 'naive-bayes' } },
])('with $name', async (recipe) => {
  const model = await runHere(trainJob, level(30, 1), recipe);

  test('no baseline or scale brings the wrong calls that the shapes alone let through', () => {
    expect(wrongCalls(unguarded(model))).not.toEqual([]);
    expect(wrongCalls(model)).toEqual([]);
  });

  test('nor does one from a model that was stored without a guard', () => {
    expect(wrongCalls(parseModel(JSON.stringify(asFileTwo(model, level(30, 1)))))).toEqual([]);
  });

  test('an offset that the recipe is blind to costs no call', () => {
    for (const { call, label } of screen(model, CHANGES.offset, 0.05)) expect(call).toBe(label);
  });
});
