import { expect, test } from 'vitest';
import { judgeSample } from '../../../src-shared/learn/guard/judge.ts';

const TOLERANCES = [
  { usual: 1, tolerated: null, gross: null },
  { usual: 1, tolerated: 1.5, gross: 3 },
];
const judge = (findings) =>
  judgeSample(TOLERANCES, {
    ...{ strengths: [0, 0.5], believed: findings.strengths ?? [0, 0.5], shareRead: 1, distances: [0.5, 0.5] },
    ...{ answer: [0.9, 0.1], undisturbed: [0.8, 0.2], ...findings },
  });

test.each([
  ['a usual disturbance, less 3 points', {}, 0.83],
  ['an unusual one, in full', { strengths: [0, 2] }, 0.8],
  ['twice one that is only half read', { strengths: [0, 2], shareRead: 0.5 }, 0.7],
])('a call must hold without %s', (_, findings, expected) => {
  expect(judge(findings).undisturbed[0]).toBeCloseTo(expected);
});

test.each([
  ['any amount of what the model ignores', { strengths: [20, 0], undisturbed: [0.9, 0.1] }, { kind: 'familiar' }],
  ['more than its limit', { strengths: [20, 3.1], undisturbed: [0.9, 0.1] }, { kind: 'disturbed', culprit: 1 }],
  ['what it should feel, and does not', { strengths: [0, 2], undisturbed: [0.9, 0.1] }, { kind: 'disturbed' }],
  ['an unusual amount that sways it', { strengths: [0, 2], undisturbed: [0.6, 0.4] }, { kind: 'disturbed' }],
  ['a shape that no disturbance explains', { strengths: [0, 2], distances: [3, 2] }, { kind: 'foreign' }],
])('judges %s', (_, findings, expected) => {
  expect(judge(findings)).toMatchObject(expected);
});
