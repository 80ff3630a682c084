import { describe, expect, test } from 'vitest';
import { outlierScores } from '../../../src-shared/learn/preprocess/outliers.ts';
import { RowFault } from '../../../src-shared/learn/step.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import oracle from '../../oracles/steps.json' with { type: 'json' };
import { bandRows, expectClose, fitStep, labelledRows } from '../../support/steps.ts';

const rowsOn = (axis) => labelledRows(oracle.spectra, { axis: oracle.axes[axis] });

test.each(oracle.steps)('$spec on an $axis axis agrees with $source to 1e-8', ({ spec, axis, expected }) => {
  expectClose(fitStep(spec, rowsOn(axis)).apply().values, expected, 1e-8);
});

test.each(['savitzky-golay', 'airpls', 'rubber-band', 'resample'])('%s does not reach across a cut', (type) => {
  const cut = (...ranges) => fitStep({ type: 'range', ranges }, rowsOn('even')).apply();
  const run = (rows) => [...fitStep({ type }, rows).apply().values[0]];
  const [low, high] = [
    [1000, 1040],
    [1080, 1118],
  ];
  expectClose(run(cut(low, high)), [...run(cut(low)), ...run(cut(high))], 1e-12);
});

test('a partial range takes what there is', () => {
  const { axis } = fitStep({ type: 'range', ranges: [[1110, 1800]], partial: true }, rowsOn('even')).apply();
  expect([...axis]).toEqual([1110, 1112, 1114, 1116, 1118]);
});

test('replicates are averaged by sample', () => {
  const rows = labelledRows(
    [
      [1, 2],
      [10, 20],
      [3, 6],
    ],
    { patients: [7, 4, 7] },
  );
  const { values, samples } = fitStep({ type: 'average-replicates' }, rows).apply();
  expectClose(
    values,
    [
      [2, 4],
      [10, 20],
    ],
    0,
  );
  expect([...samples]).toEqual([7, 4]);
});

test('scaling ignores a variable that never varied in training', () => {
  const { apply } = fitStep(
    { type: 'scale', method: 'unit' },
    labelledRows([
      [0.1, 1],
      [0.1, 2],
      [0.1, 3],
    ]),
  );
  expectClose(apply(labelledRows([[5, 4]])).values, [[0, 2]], 1e-12);
});

describe('bad input', () => {
  test.each([
    [{ type: 'range', ranges: [[900, 1100]] }, /900 to 1100.*from 1000 to 1118/],
    [{ type: 'range', ranges: [[2000, 3000]], partial: true }, /2000 to 3000/],
    [{ type: 'normalise', method: 'band' }, /1600 to 1700/],
    [{ type: 'savitzky-golay', window: 8 }, /odd number, not 8/],
    [{ type: 'savitzky-golay', window: 61 }, /window of 61/],
    [{ type: 'savitzky-golay', order: 1, derivative: 2 }, /order must be from 2/],
    [{ type: 'tchebichef', order: 60 }, /order of 60/],
    [{ type: 'resample', step: 100 }, /step of 100/],
    [{ type: 'stepwise', enter: 0.2 }, /"remove"/],
  ])('%j is refused by name', (spec, message) => {
    const run = () => fitStep(spec, rowsOn('even')).apply();
    expect(run).toThrow(Refusal);
    expect(run).toThrow(message);
  });

  test.each(['snv', 'msc', 'normalise', 'modpoly', 'airpls'])('%s names a constant spectrum', (type) => {
    const rows = rowsOn('even');
    rows.values[2].fill(0.3);
    const run = () => fitStep({ type }, rows).apply();
    expect(run).toThrow(RowFault);
    expect(run).toThrow(expect.objectContaining({ sample: 2 }));
  });

  test('a centred spectrum is not divided by its mean', () => {
    const centred = fitStep({ type: 'snv' }, rowsOn('even')).apply();
    expect(() => fitStep({ type: 'normalise', method: 'mean' }, centred).apply()).toThrow(/mean method/);
  });
});

describe('outlier screening', () => {
  const dropped = (rows) => {
    const { step, state } = fitStep({ type: 'outliers' }, rows);
    const kept = new Set(step.keep(state, rows));
    return [...rows.values.keys()].filter((row) => !kept.has(row));
  };

  test('drops a spectrum with a foreign band and one of the wrong size, and no other', () => {
    const rows = bandRows();
    for (let i = 50; i < 55; i++) rows.values[4][i] += 0.3;
    rows.values[31] = rows.values[31].map((value) => 3 * value);
    expect(dropped(rows)).toEqual([4, 31]);
  });

  test('keeps a small class that stands apart', () => {
    const rows = bandRows({ effect: 0 });
    rows.labels = rows.patients.map((patient) => Number(patient < 2));
    for (const y of rows.values.slice(0, 6)) for (let i = 50; i < 55; i++) y[i] += 1;
    expect(outlierScores(rows.values)[0]).toBeGreaterThan(5);
    expect(dropped(rows)).toEqual([]);
  });
});
