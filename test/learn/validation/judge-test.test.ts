import { range } from 'd3-array';
import { expect, test } from 'vitest';
import { parseOperatingPoint } from '../../../src-shared/learn/validation/call-rule.ts';
import { callFigures, fitCallZone } from '../../../src-shared/learn/validation/call-zone.ts';
import { judgeTest } from '../../../src-shared/learn/validation/judge-test.ts';
import { performanceOf } from '../../../src-shared/learn/validation/performance.ts';
import { positiveFigures } from '../../../src-shared/learn/validation/positive-figures.ts';
import { shortfalls } from '../../../src-shared/learn/validation/report.ts';
import { seededRandom } from '../../../src-shared/random.ts';

const names = { classes: ['well', 'ill'], positive: 'ill' };

/** Each class has this many patients, of whom the first ill ones are missed and the last are left near even odds. */
function patients(each, { missed = 0, unsure = 0 } = {}) {
  return range(2 * each).map((i) => {
    const [truth, place] = [i % 2, Math.floor(i / 2)];
    const sure = place >= each - unsure ? 0.55 : 0.99;
    const p = truth && place >= missed ? sure : 1 - sure;
    return { repeat: 0, fold: 0, truth, familiar: true, probabilities: [1 - p, p] };
  });
}

const scored = (cases) => performanceOf(cases, [...cases.keys()], seededRandom(1));
const heldOut = patients(30, { missed: 1 });
const validated = { ...names, patients: heldOut.length };
const report = { ...validated, ...scored(heldOut), calls: fitCallZone(heldOut, validated, parseOperatingPoint()) };

test.each([
  ['a near miss on many', patients(40, { missed: 5 }), 'passed', ''],
  ['a near miss on few', patients(7, { missed: 1 }), 'inconclusive', 'as low as 48.7%'],
  ['a quarter of the ill missed', patients(20, { missed: 5 }), 'failed', 'sensitivity was 75%'],
  ['few calls', patients(20, { unsure: 14 }), 'failed', 'the call rate was 30%'],
  ['three patients a class', patients(3), 'inconclusive', 'too few'],
  ['one class', patients(20).filter(({ truth }) => truth), 'inconclusive', 'not every class'],
])('a test with %s', (_, cases, outcome, reason) => {
  const calls = callFigures(cases, { ...report, patients: cases.length });
  const verdict = judgeTest({ ...scored(cases), calls }, report);
  expect([verdict.outcome, verdict.reasons.join()]).toEqual([outcome, expect.stringContaining(reason)]);
});

test.each([
  [0.5, []],
  [0.99, [expect.stringContaining('not clearly better than chance: sensitivity was 0%')]],
])('a single cut-off at %f is judged by its own calls', (cutOff, objections) => {
  const unsure = patients(30, { unsure: 30 });
  const calls = fitCallZone(unsure, validated, parseOperatingPoint({ rule: 'cut-off', cutOff }));
  expect(shortfalls({ ...report, calls })).toEqual(objections);
});

test('a card’s figures are the positive class’s, and its area is that under the pooled curve', () => {
  // Each fold is ranked perfectly, but together 3 of the 4 pairs are.
  const cases = [
    [0, 0, 0.1],
    [0, 1, 0.3],
    [1, 0, 0.4],
    [1, 1, 0.9],
  ].map(([fold, truth, p]) => ({ repeat: 0, fold, truth, familiar: true, probabilities: [1 - p, p] }));
  const performance = scored(cases);
  const shown = Object.fromEntries(
    positiveFigures({ ...performance, ...names }).map(({ name, value }) => [name, value]),
  );
  expect(shown).toMatchObject({ 'Sensitivity (recall)': 0.5, Specificity: 1, 'Area under the ROC curve': 0.75 });
  expect(performance.auroc).toBe(1);
});
