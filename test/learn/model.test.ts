import { greatestIndex, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { trainJob } from '../../src-shared/learn/jobs.ts';
import { parseModel } from '../../src-shared/learn/model.ts';
import { withOperatingPoint } from '../../src-shared/learn/with-operating-point.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { explainSample } from '../../src-shared/learn/explain.ts';
import { classifySample } from '../../src-shared/learn/screen.ts';
import { testModel } from '../../src-shared/learn/validation/frozen-model.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { cohortOf } from '../support/cohorts.ts';
import { QUICK_PLS, runHere, withShortSearch } from '../support/jobs.ts';
import { bandRows } from '../support/steps.ts';

const onAxis = (cohort, shift) => ({ ...cohort, axis: cohort.axis.map((x) => x + shift) });
const replicatesOf = ({ axis, spectra }, patient) =>
  spectra.slice(3 * patient, 3 * patient + 3).map((y) => ({ x: axis, y }));
const trained = async (cohort, recipe = QUICK_PLS) =>
  parseModel(JSON.stringify(await runHere(trainJob, cohort, recipe)));

const cohort = cohortOf(bandRows());
const later = cohortOf(bandRows({ seed: 2 }));
const model = await trained(cohort);

// The wide and derivative forms of pls-svm differ from it only in steps, which have tests of their own.
test.each(BUILT_IN_RECIPES.filter(({ name }) => !/wide$|d1$|svm-d2$/.test(name)))(
  '$name gives a model file that screens new patients',
  async (recipe) => {
    const design = { patients: 12, replicates: 2, points: 180, effect: 0.6 };
    // Stretched and moved to cover every recipe's range, with the class's band at 850 cm-1.
    const stretched = (seed) => {
      const rows = cohortOf(bandRows({ ...design, seed }));
      return { ...rows, axis: rows.axis.map((x) => 590 + 1.45 * (x - 900)) };
    };
    const own = await trained(stretched(1), withShortSearch(recipe));
    const { results } = testModel(own, stretched(2));
    expect(results.filter(({ call, label }) => call === label).length).toBeGreaterThanOrEqual(6);
    expect(results.filter(({ call, label }) => call !== null && call !== label)).toEqual([]);
  },
);

describe('screening', () => {
  test('a spectrum on a finer, wider grid gives the same result', () => {
    // One that needs no alignment, which reads between a file's own points.
    const [spectrum] = replicatesOf(later, 3);
    const refine = (values) =>
      Float64Array.from(
        [...values].flatMap((value, i) => (i > 0 ? [(values[i - 1] + value) / 2, value] : [value - 5, value])),
      );
    const [coarse, fine] = [spectrum, { x: refine(spectrum.x), y: refine(spectrum.y) }].map((one) =>
      classifySample(model, [one]),
    );
    expect(coarse.call).toBe('ill');
    expect(fine).toEqual(coarse);
  });

  test('a spectrum that falls short of the range is refused', () => {
    expect(() => classifySample(model, replicatesOf(onAxis(later, 100), 0))).toThrow(/does not cover the range/);
  });

  test.each(['first', 'last'])(
    'a replicate that lacks its %s points gets no call, with no shift to explain it',
    (end) => {
      const [whole, ...others] = replicatesOf(later, 3);
      const [low, high] = model.range.map((limit) => limit + (end === 'first' ? 4 : -4));
      const x = Float64Array.from({ length: 2 * (high - low) + 1 }, (_, i) => low + i / 2);
      expect(classifySample(model, [...others, whole]).call).toBe('ill');
      expect(classifySample(model, [...others, { x, y: interpolate(whole, x) }], { numbers: [4, 5, 6] })).toMatchObject(
        {
          status: 'invalid',
          reasons: [expect.stringMatching(/^Replicate \d does not cover/)],
        },
      );
    },
  );

  test("a model needs only its recipe's range", async () => {
    const narrow = await trained(cohort, {
      ...QUICK_PLS,
      steps: [
        {
          type: 'range',
          ranges: [
            [1000, 1200],
            [1500, 1700],
          ],
        },
        { type: 'snv' },
      ],
    });
    const cut = replicatesOf(later, 1).map(({ x, y }) => ({ x: x.slice(12, 102), y: y.slice(12, 102) }));
    expect(classifySample(narrow, cut).call).toBe('ill');
  });

  test('a sample midway between the classes is indeterminate', () => {
    const y = Float64Array.from(model.classMeans[0], (value, i) => (value + model.classMeans[1][i]) / 2);
    expect(classifySample(model, [{ x: cohort.axis, y }])).toMatchObject({
      status: 'indeterminate',
      call: null,
      reasons: { length: 1 },
    });
  });

  test.each([
    ['a foreign band', (x, y) => y + Math.exp(-(((x - 1350) / 20) ** 2))],
    ['the class band far beyond any seen', (x, y) => y + 3 * Math.exp(-(((x - 1080) / 30) ** 2))],
    ['a bare slope', (x) => x / 1000],
    ['a constant', () => 1],
  ])('%s is unfamiliar, and favours no class', (_, change) => {
    const spectra = replicatesOf(later, 1).map(({ x, y }) => ({ x, y: y.map((value, i) => change(x[i], value)) }));
    expect(classifySample(model, spectra)).toMatchObject({
      status: 'unfamiliar',
      call: null,
      probabilities: { healthy: 0.5, ill: 0.5 },
    });
  });

  test('one noisy replicate is less sure than three that say the same', async () => {
    const noisy = cohortOf(bandRows({ patients: 60, effect: 0 }));
    noisy.spectra.forEach((y, row) =>
      range(22, 27).forEach((i) => (y[i] += (noisy.rows[row].label === 'ill' ? 0.2 : 0) + 0.25 * Math.sin(row * row))),
    );
    const own = await trained(noisy);
    const typical = { x: noisy.axis, y: Float64Array.from(own.classMeans[1]) };
    const [one, two, three, four] = [1, 2, 3, 4].map((count) => classifySample(own, Array(count).fill(typical)).score);
    expect([0 < one, one < two, two < three]).toEqual([true, true, true]);
    expect(four).toBeCloseTo(three);
  });

  test('the explanation points at the band that carries the class', () => {
    const { towards, x, contribution } = explainSample(model, replicatesOf(later, 1));
    expect(towards).toBe('ill');
    expect(Math.abs(x[greatestIndex(contribution)] - 1080)).toBeLessThan(25);
  });

  test('labels that are also names of object properties are just labels', async () => {
    const own = await trained(cohortOf(bandRows(), ['__proto__', 'constructor']));
    const { call, probabilities } = classifySample(own, replicatesOf(later, 0));
    expect([call, Object.keys(probabilities)]).toEqual(['__proto__', ['__proto__', 'constructor']]);
  });
});

test('stricter targets widen the indeterminate zone with no refit', async () => {
  const own = await trained(cohortOf(bandRows({ patients: 80, effect: 0.06, points: 40 })));
  const stricter = withOperatingPoint(own, { targets: { sensitivity: 0.97, specificity: 0.97 } });
  expect(stricter.report.calls.callRate.value).toBeLessThan(own.report.calls.callRate.value);
  expect(stricter.pipeline).toBe(own.pipeline);
  expect(withOperatingPoint(stricter, {})).toEqual(own);
});

describe('a frozen model on another cohort', () => {
  test('is scored without a warning on new patients, and with one on its own', () => {
    expect(testModel(model, later)).toMatchObject({ balancedAccuracy: 1, patients: 24, warnings: [] });
    expect(testModel(model, cohort).warnings).toEqual([expect.stringMatching(/trained on spectra of patient P0/)]);
  });

  test('refuses a label that it does not know', () => {
    expect(() => testModel(model, cohortOf(bandRows({ classes: 3 })))).toThrow(
      /patient P2 \(row 8\) is labelled "worse"/,
    );
  });
});

describe('a model file is refused', () => {
  const edited = (edit) => {
    const copy = structuredClone(model);
    edit(copy);
    return JSON.stringify(copy);
  };

  test.each([
    ['cut short', JSON.stringify(model).slice(0, -9), /cut short/],
    ['of another kind', '{"version": 1}', /not an Amide model/],
    ['from a newer version', edited((copy) => copy.version++), /newer version/],
    ['with an unknown step', edited((copy) => (copy.pipeline.steps[0].type = 'eval')), /damaged.*pipeline\.steps\[0\]/],
    [
      'with a missing number',
      edited((copy) => (copy.pipeline.classifier.state.intercepts[0] = null)),
      /damaged.*intercepts/,
    ],
    ['with too few coefficients', edited((copy) => copy.pipeline.classifier.state.coefficients[1].pop()), /damaged/],
    ['with an altered one', edited((copy) => (copy.pipeline.classifier.state.coefficients[1][7] += 0.01)), /damaged/],
    ['without its guard', edited((copy) => delete copy.guard), /damaged.*guard/],
    ['with a tolerance missing', edited((copy) => copy.guard.tolerances.pop()), /damaged.*tolerances/],
    ['with its classes swapped', edited((copy) => copy.classes.reverse()), /damaged/],
    ['with a shortened axis', edited((copy) => copy.axis.splice(5, 1)), /damaged/],
    [
      "with a paper's score as its validation",
      edited((copy) => (copy.report.protocol = 'paper')),
      /damaged.*report\.protocol/,
    ],
  ])('%s', (_, text, message) => {
    expect(() => parseModel(text)).toThrow(message);
  });
});
