import { range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { curvesByClass, FIGURES, figuresOfDraws, figuresOfMerit } from '../../../src-shared/learn/merit/figures.ts';
import { patientIntervals } from '../../../src-shared/learn/merit/intervals.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import oracle from '../../oracles/steps.json' with { type: 'json' };
import { expectClose } from '../../support/steps.ts';

const { truth, scores, figures, confusion, roc } = oracle.merit;
const cases = { classCount: 3, truth, scores };

test.each(FIGURES)('%s agrees with scikit-learn, ties included', (figure) => {
  expect(figuresOfMerit(cases)[figure]).toBeCloseTo(figures[figure], 10);
});

test('so do the confusion matrix and the ROC curve', () => {
  expect(figuresOfMerit(cases).confusion).toEqual(confusion);
  for (const [axis, expected] of Object.entries(roc))
    expectClose(
      curvesByClass(cases)[0].map((point) => point[axis]),
      expected,
      1e-10,
    );
});

test('a class with no case is left out of the averages', () => {
  const merit = figuresOfMerit({
    classCount: 3,
    truth: [0, 1, 1],
    scores: [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0.5, 1],
    ],
  });
  expect(merit).toMatchObject({ balancedAccuracy: 0.75, auroc: 1 });
});

test('counting a case twice is the same as listing it twice', () => {
  const counts = truth.map((_, i) => i % 3);
  const repeated = (values) => values.flatMap((value, i) => range(counts[i]).map(() => value));
  expect(figuresOfDraws(cases)(counts)).toEqual(
    figuresOfMerit({ classCount: 3, truth: repeated(truth), scores: repeated(scores) }),
  );
});

describe('intervals', () => {
  const interval = (patientCount, copies, isWrong) => {
    const patients = range(patientCount * copies).map((i) => i % patientCount);
    const calls = patients.map((patient) => ((patient % 2) + Number(isWrong(patient))) % 2);
    const scored = {
      classCount: 2,
      truth: patients.map((patient) => patient % 2),
      scores: calls.map((call) => [1 - call, call]),
    };
    return patientIntervals(scored, patients, seededRandom(1)).accuracy;
  };

  test("match the binomial's, however many spectra each patient has", () => {
    const margin = 1.96 * Math.sqrt((0.8 * 0.2) / 200);
    for (const copies of [1, 5])
      expectClose(
        interval(200, copies, (patient) => patient < 40),
        [0.8 - margin, 0.8 + margin],
        0.012,
      );
  });

  test('three patients in one class leave wide intervals, however many the other has', () => {
    const truth = range(63).map((patient) => Number(patient >= 3));
    const perfect = { classCount: 2, truth, scores: truth.map((label) => [1 - label, label]) };
    const { balancedAccuracy, auroc } = patientIntervals(perfect, range(63), seededRandom(1));
    // Wilson's lower ends for 3 of 3 and 60 of 60 are 0.4385 and 0.9398.
    expectClose(balancedAccuracy, [1 - Math.hypot(0.5615, 0.0602) / 2, 1], 1e-3);
    expectClose(auroc, [0.025 ** (1 / 3), 1], 1e-6);
  });

  test('a perfect score on 10 patients has the Clopper-Pearson interval, not a point', () => {
    expectClose(
      interval(10, 3, () => false),
      [0.6915, 1],
      1e-4,
    );
  });
});
