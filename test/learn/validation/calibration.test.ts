import { mean, range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { calibratorFor, fitCalibrator, probabilitiesOf } from '../../../src-shared/learn/validation/calibration.ts';
import { fitCallZone, predictiveValues, rate } from '../../../src-shared/learn/validation/call-zone.ts';
import { crossFit } from '../../../src-shared/learn/validation/held-out.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import oracle from '../../oracles/models.json' with { type: 'json' };
import { expectClose } from '../../support/steps.ts';

/** Each class's own score is `lead` higher, under noise of this deviation: the true log odds are lead / noise² a unit. */
function scored({ count = 2000, classCount = 2, lead = 1, noise = 1, seed = 1 }) {
  const normal = randomNormal.source(seededRandom(seed))(0, noise);
  const truth = range(count).map((i) => i % classCount);
  return {
    classCount,
    truth,
    scores: truth.map((label) => range(classCount).map((k) => (k === label ? lead : 0) + normal())),
  };
}

describe('calibration', () => {
  test('agrees with SciPy to 1e-5', () => {
    const { truth, scores, probabilities } = oracle.calibration;
    const calibrator = fitCalibrator({ classCount: 3, truth, scores });
    expectClose(
      scores.map((row) => probabilitiesOf(calibrator, row)),
      probabilities,
      1e-5,
    );
  });

  test.each([1, 2, 4])('gives the true probability for a mean of %i of the usual 4 replicates', (replicates) => {
    const [usual, single] = [4, 1].map((count) => fitCalibrator(scored({ noise: 2 / Math.sqrt(count), count: 6000 })));
    const [, found] = probabilitiesOf(calibratorFor({ usual, single }, replicates, 4), [0, 1.5]);
    expect(found).toBeCloseTo(1 / (1 + Math.exp((-1.5 * replicates) / 4)), 1.3);
  });

  test('claims no certainty from a small cohort with no errors', () => {
    const calibrator = fitCalibrator(scored({ count: 10, noise: 0.01 }));
    expect(probabilitiesOf(calibrator, [0, 1])[1]).toBeCloseTo(6 / 7, 2);
  });

  test('never turns scores round, and is not swayed by a wild one', () => {
    expect(probabilitiesOf(fitCalibrator(scored({ lead: -1, count: 100 })), [0, 1])[1]).toBeCloseTo(0.5, 2);
    const cases = scored({ count: 200, lead: 2 });
    cases.scores[0] = [0, 1e5];
    expect(probabilitiesOf(fitCalibrator(cases), [0, 2])[1]).toBeGreaterThan(0.85);
  });
});

describe('the indeterminate zone', () => {
  function zoneOf(design, targets = { sensitivity: 0.9, specificity: 0.9 }) {
    const cases = scored(design);
    const calibrator = fitCalibrator(cases);
    const heldOut = cases.truth.map((truth, i) => ({
      repeat: 0,
      fold: i % 5,
      familiar: true,
      truth,
      probabilities: probabilitiesOf(calibrator, cases.scores[i]),
    }));
    return fitCallZone(heldOut, targets, 1, 1);
  }

  test('is as narrow as theory allows for normal scores', () => {
    // With d' = √2, calls beyond ±1.02 deviations are 90% right, and 42% of samples are called.
    const zone = zoneOf({ count: 6000 });
    expect(zone.targetsMet).toBe(true);
    expect(zone.callRate.value).toBeCloseTo(0.42, 1);
    expect(zone.errorAmongCalls.value).toBeCloseTo(0.1, 1.5);
    expect(zone.forcedError.value).toBeCloseTo(0.24, 1.5);
  });

  test('asks more of a negative call when sensitivity matters more', () => {
    const { thresholds, byClass } = zoneOf({ lead: 1.5 }, { sensitivity: 0.98, specificity: 0.8 });
    expect(thresholds[0]).toBeGreaterThan(thresholds[1] + 0.1);
    expect(byClass[1].sensitivity.value).toBeGreaterThan(0.965);
  });

  test('meets the targets for every one of three classes', () => {
    const { byClass, targetsMet } = zoneOf({ classCount: 3, lead: 1.5, count: 3000 });
    expect(targetsMet).toBe(true);
    for (const { sensitivity, specificity } of byClass)
      expect(Math.min(sensitivity.value, specificity.value)).toBeGreaterThan(0.88);
  });

  test('still calls an easy class when two others cannot be told apart', () => {
    const heldOut = range(300).map((i) => ({
      repeat: 0,
      fold: i % 5,
      truth: i % 3,
      familiar: true,
      probabilities: i % 3 ? [0.02, 0.49, 0.49] : [0.86, 0.07, 0.07],
    }));
    const zone = fitCallZone(heldOut, { sensitivity: 0.9, specificity: 0.9 }, 0, 1);
    expect(zone).toMatchObject({ targetsMet: false, callRate: { value: 1 / 3 }, errorAmongCalls: { value: 0 } });
  });

  test.each([
    [5, 0, false],
    [8, 3, false],
    [12, 0, true],
    [40, 7, false],
    [40, 5, true],
  ])('%i calls on the ill, %i of them wrong, support a target of 0.9: %s', (ill, missed, targetsMet) => {
    const heldOut = range(ill + 40).map((i) => ({
      repeat: 0,
      fold: i % 5,
      truth: Number(i < ill),
      familiar: true,
      probabilities: i >= missed && i < ill ? [0.01, 0.99] : [0.99, 0.01],
    }));
    expect(fitCallZone(heldOut, { sensitivity: 0.9, specificity: 0.9 }, 1, 1)).toMatchObject({ targetsMet });
  });

  test('calls nothing from scores with no signal', () => {
    expect(zoneOf({ lead: 0, count: 200 })).toMatchObject({
      targetsMet: false,
      callRate: { value: 0 },
      errorAmongCalls: { value: null },
    });
  });
});

test('a case is judged by what was learnt from the other folds of its own repeat', () => {
  const cases = [
    [0, 0, 1],
    [0, 1, 2],
    [0, 2, 6],
    [1, 0, 100],
    [1, 1, 200],
  ].map(([repeat, fold, value]) => ({ repeat, fold, value }));
  expect(crossFit(cases, (others) => mean(others, ({ value }) => value))).toEqual([4, 3.5, 1.5, 200, 100]);
});

test("rates carry Wilson's interval, and predictive values follow Bayes' rule", () => {
  expectClose(rate(81, 263).interval, [0.2553, 0.3662], 1e-3);
  const values = predictiveValues({ sensitivity: rate(9, 10), specificity: rate(8, 10) }, 0.1);
  expectClose([values.positive, values.negative], [0.09 / 0.27, 0.72 / 0.73], 1e-12);
});
