import { expect, test } from 'vitest';
import { brokenRule } from '../../src-shared/quality/westgard.ts';

test.each([
  [[0.5, -1.9], [], null],
  [[2], [], null],
  [[0, 2.1], [], '1-2s'],
  [[-3.1], [], '1-3s'],
  [[2.1, 2.2], [], '2-2s'],
  [[2.1, 0, 2.2], [], '1-2s'],
  [[-2.1], [-2.5], '2-2s'],
  [[2.1], [-2.1], 'R-4s'],
  // R-4s is within a run, and never across two.
  [[-2.1, 2.1], [], '1-2s'],
  [[1.1, 1.2, 1.1], [], null],
  [[-1.1, -1.2, -1.1, -1.3], [], '4-1s'],
  [[1.1, -1.2, 1.1, 1.3], [], null],
  [Array(9).fill(0.2), [], null],
  [Array(10).fill(-0.2), [], '10x'],
  [Array(10).fill(0), [], null],
])('%j beside %j breaks %s', (series, others, rule) => {
  expect(brokenRule(series, others, [])).toBe(rule);
});

test.each([
  [[1.1, 1.2], [1.3, 1.1, 1.4, 1.2], '4-1s'],
  [[1.1, 1.2], [1.3, 1.1, 0.9, 1.2], null],
  [[1.1, 1.2], [-1.3, 1.1, -1.4, 1.2], null],
  [Array(5).fill(-0.2), Array(10).fill(-0.2), '10x'],
  [Array(5).fill(-0.2), Array(9).fill(-0.2), null],
])('%j among all controls’ %j breaks %s', (series, all, rule) => {
  expect(brokenRule(series, [], all)).toBe(rule);
});
