import { expect, it } from 'vitest';
import { predictiveRanges } from '../../../src-shared/learn/validation/predictive-ranges.ts';

it('shows how little a perfect specificity on few calls promises for a rare disease', () => {
  const sensitivity = { value: 0.9, interval: [0.8, 1] };
  const specificity = { value: 1, interval: [0.9, 1] };
  const { positive, negative } = predictiveRanges({ sensitivity, specificity }, 0.01);
  // Of 1,000 people at worst: 8 true and 99 false positives, 891 true and 2 false negatives.
  expect(positive).toEqual({ value: 1, interval: [expect.closeTo(8 / 107, 9), 1] });
  expect(negative).toEqual({ value: expect.closeTo(990 / 991, 9), interval: [expect.closeTo(891 / 893, 9), 1] });
});
