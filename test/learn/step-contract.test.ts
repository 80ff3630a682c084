import { describe, expect, test } from 'vitest';
import { CLASSIFIERS } from '../../src-shared/learn/classifier-registry.ts';
import { argmax, indicesWhere, takeRows } from '../../src-shared/learn/rows.ts';
import { STEPS } from '../../src-shared/learn/step-registry.ts';
import { bandRows, expectClose, fitClassifier, fitStep } from '../support/steps.ts';

const training = bandRows({ classes: 3 });
const held = bandRows({ classes: 3, patients: 12, seed: 2 });
const untouched = structuredClone([training, held]);
const firstSample = takeRows(
  held,
  indicesWhere(held.values.length, (row) => held.samples[row] === 0),
);
const reference = { file: 'blank.csv', unit: null, x: [...held.axis], y: [...held.axis.map(Math.sin)] };
const throughJson = (method, state) => method.state.parse(JSON.parse(JSON.stringify(state)));

test.each([...STEPS, ...CLASSIFIERS])('every setting of $type has a default and a title', ({ settings }) => {
  expect(Object.keys(settings.parse({}))).toEqual(expect.arrayContaining(Object.keys(settings.shape)));
  for (const field of Object.values(settings.shape)) expect(field.meta().title).toBeTruthy();
});

describe.each(STEPS)('the step $type', (step) => {
  const fit = (rows = training) => fitStep({ type: step.type, ...(step.referenceOf && { reference }) }, rows);

  test('gives finite values on a rising axis, and leaves its input alone', () => {
    const { axis, values } = fit().apply(held);
    expect(values).toHaveLength(step.combinesReplicates ? 12 : held.values.length);
    expect(values.every((row) => row.length === axis.length && row.every(Number.isFinite))).toBe(true);
    expect(axis.every((x, i) => i === 0 || x > axis[i - 1])).toBe(true);
    expect([training, held]).toEqual(untouched);
  });

  test('gives the same after a second fit and a trip through JSON', () => {
    expectClose(step.apply(throughJson(step, fit().state), held).values, fit().apply(held).values, 0);
  });

  test('treats a sample the same alone as among others', () => {
    const alone = fit().apply(firstSample).values;
    expectClose(alone, fit().apply(held).values.slice(0, alone.length), 1e-12);
  });

  if (step.learnsFrom !== 'labels')
    test('learns from no more than it declares', () => {
      const relabelled = { ...training, labels: training.labels.toReversed().map((label, row) => (label + row) % 3) };
      expect(fit(step.learnsFrom === 'rows' ? relabelled : held).state).toEqual(fit().state);
    });
});

describe.each(CLASSIFIERS.filter(({ predictsQuantity }) => !predictsQuantity))('the classifier $type', (classifier) => {
  const fit = () => fitClassifier({ type: classifier.type }, training);

  test('tells plainly different classes apart in new patients, and leaves its input alone', () => {
    const scores = fit().score(held);
    expect(scores.every((row) => row.length === 3 && row.every(Number.isFinite))).toBe(true);
    expect(scores.filter((row, i) => argmax(row) === held.labels[i]).length / scores.length).toBeGreaterThan(0.8);
    expect([training, held]).toEqual(untouched);
  });

  test('scores a sample the same alone, after a second fit and a trip through JSON', () => {
    const alone = classifier.score(throughJson(classifier, fit().state), firstSample);
    expectClose(alone, fit().score(held).slice(0, alone.length), 1e-9);
  });
});

describe.each(CLASSIFIERS.filter(({ predictsQuantity }) => predictsQuantity))('the regression $type', (regression) => {
  const design = { classes: 3, ordered: true, quantified: true };
  const [known, unseen] = [bandRows(design), bandRows({ ...design, patients: 12, seed: 2 })];
  const fit = () => fitClassifier({ type: regression.type }, known);

  test('finds the height of a band in new patients, and leaves its input alone', () => {
    const before = structuredClone([known, unseen]);
    expectClose(fit().score(unseen), unseen.quantities, 0.15);
    expect([known, unseen]).toEqual(before);
  });

  test('scores a sample the same alone, after a second fit and a trip through JSON', () => {
    const alone = regression.score(throughJson(regression, fit().state), takeRows(unseen, [0, 1, 2]));
    expectClose(alone, fit().score(unseen).slice(0, alone.length), 1e-9);
  });
});
