import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  amountInWords,
  flagAmount,
  flaggedInWords,
  intervalInWords,
  isSameQuantity,
  rangeInWords,
  reportedAmount,
} from '../src-shared/amounts.ts';

const glucose = (value, more = {}) => ({
  value,
  unit: 'mmol/L',
  interval: [value - 0.52, value + 0.52],
  validatedRange: [2.83, 14.96],
  decimals: 1,
  ...more,
});

test.each([
  [5.04, 3.9, 7.8, '5.0 mmol/L', 'within'],
  [7.84, 3.9, 7.8, '7.8 mmol/L', 'within'],
  [7.86, 3.9, 7.8, '7.9 mmol/L, high', 'high'],
  [3.84, 3.9, null, '3.8 mmol/L, low', 'low'],
  [3.84, null, null, '3.8 mmol/L', null],
  [2.84, 3.9, 7.8, 'below 2.9 mmol/L, low', 'low'],
  [-1, 2.5, 7.8, 'below 2.9 mmol/L, range unclear', 'undecided'],
  [1, null, 7.8, 'below 2.9 mmol/L', 'within'],
  [14.95, 3.9, 7.8, 'above 14.9 mmol/L, high', 'high'],
  [40, 3.9, 20, 'above 14.9 mmol/L, range unclear', 'undecided'],
  [40, 3.9, null, 'above 14.9 mmol/L', 'within'],
])('%d against %s to %s reads "%s"', (value, low, high, words, flag) => {
  const amount = flagAmount(glucose(value), { low, high });
  expect([flaggedInWords(amount), amount.flag]).toEqual([words, flag]);
});

test('an interval is rounded outwards, and a concentration’s never goes below zero', () => {
  expect(intervalInWords(glucose(5.04))).toBe('4.5 to 5.6 mmol/L');
  expect(intervalInWords(glucose(1, { interval: [0.57, 1.1], validatedRange: [0, 2], decimals: 2 }))).toBe(
    '0.57 to 1.10 mmol/L',
  );
  expect(intervalInWords(glucose(0.2, { validatedRange: [0, 2] }))).toBe('0.0 to 0.8 mmol/L');
  expect(amountInWords(glucose(-0.01, { validatedRange: [-2, 2], unit: '' }))).toBe('0.0');
});

test('what is reported is true of the value, and never lies outside the validated range', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  fc.assert(
    fc.property(between(-5, 30), between(0, 5), between(10, 20), fc.nat(3), (exact, least, most, decimals) => {
      const { comparator, value, interval } = reportedAmount(
        glucose(exact, { validatedRange: [least, most], decimals }),
      );
      expect(value).toBeGreaterThanOrEqual(least - 1e-9);
      expect(value).toBeLessThanOrEqual(most + 1e-9);
      if (comparator === null) expect(Math.abs(value - exact)).toBeLessThanOrEqual(0.5001 * 10 ** -decimals);
      else expect([interval, (comparator === '<' ? value - exact : exact - value) > -1e-9]).toEqual([null, true]);
    }),
  );
});

test('a reference range may lack either end', () => {
  const words = (low, high) => rangeInWords({ referenceRange: { low, high }, unit: 'g/L' });
  expect([words(60, 80.25), words(null, 80), words(0, null), words(null, null)]).toEqual([
    '60 to 80.25 g/L',
    'up to 80 g/L',
    '0 g/L or more',
    null,
  ]);
});

test('a quantity is the same however it is spelt, and not in another unit or with none', () => {
  const assay = { name: 'Total protein', unit: 'g/L' };
  const others = [
    { name: 'total_protein', unit: 'g/l' },
    { ...assay, unit: 'g/dL' },
    { ...assay, unit: '' },
    { ...assay, name: 'Albumin' },
    null,
  ];
  expect(others.map((other) => isSameQuantity(assay, other))).toEqual([true, false, false, false, false]);
});
