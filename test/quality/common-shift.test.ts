import { expect, test } from 'vitest';
import { commonShift, shiftBeyondCheck } from '../../src-shared/quality/common-shift.ts';

const around = (centre, spread, count) =>
  Array.from({ length: count }, (_, i) => centre + spread * [-1, -0.3, 0.3, 1][i % 4]);

test.each([
  ['eight close together', around(1, 0.2, 8), { shift: 1, samples: 8 }],
  ['a sudden shift after a steady week', [...around(-1, 0.2, 8), ...around(0, 0.2, 16)], { shift: -1, samples: 8 }],
  ['twenty-four that scatter widely', around(1, 0.9, 24), { shift: 1, samples: 24 }],
  ['eight that scatter as widely', around(1, 0.9, 8), null],
  ['seven', around(2, 0.2, 7), null],
  ['a shift as small as that between sound batches', around(0.5, 0.01, 24), null],
  ['three odd patients', [5, 5, 5, ...around(0, 0.2, 21)], null],
])('%s', (_, shifts, expected) => {
  expect(commonShift(shifts)).toEqual(expected && { ...expected, shift: expect.closeTo(expected.shift) });
});

test('a sample that disagrees with the instrument check counts as shifted', () => {
  const shiftOf = (isWithheld) => shiftBeyondCheck({ axis: { shift: 0 }, axisCorrection: { by: [1, 3], isWithheld } });
  expect([shiftOf(false), shiftOf(true), shiftBeyondCheck({})]).toEqual([0, -2, null]);
});
