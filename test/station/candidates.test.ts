import { expect, test } from 'vitest';
import { flagAmount } from '../../src-shared/amounts.ts';
import { differenceBetween, valueDifferences } from '../../src-shared/compare-outcomes.ts';
import { openPanelBench } from '../support/panel-bench.ts';
import { salivaModel } from '../support/saliva-model.ts';
import { until } from '../support/station.ts';

test('a candidate answers unseen, and its comparison follows corrections', async () => {
  const bench = await openPanelBench();
  const id = await bench.load(bench.assayId, await salivaModel({ swapped: true }));
  const compare = () => bench.call('candidates.compare', { id });
  const differing = async () => {
    await bench.station.screening.screened();
    await until(async () => (await compare()).unanswered === 0);
    return (await compare()).differing.map((one) => `${one.patient} ${one.approved.call} ${one.candidate.call}`);
  };
  await bench.passControls();
  await bench.measure('A', 'negative');
  await bench.measure('B', 'positive');
  await bench.measure('SPOILT', 'positive', { faults: ['weak-signal', 'weak-signal', 'weak-signal'] });
  await bench.release('A');
  const seen = async () => [await bench.rows(), await bench.detail('A'), await bench.view(), await bench.runs()];
  const before = await seen();
  expect(await compare()).toBeNull();

  await bench.call('candidates.start', { id });
  expect(await compare()).toMatchObject({ isRunning: true, compared: 0, unanswered: 0 });
  await bench.call('candidates.start', { id, days: 7 });
  expect(await differing()).toEqual(['B positive negative', 'A negative positive']);
  expect(await compare()).toMatchObject({ compared: 3, counts: { call: 2, status: 0 }, values: null });
  expect(await seen()).toEqual(before);

  const sampleIds = [(await bench.row('A')).id, (await bench.row('B')).id];
  const swapped = await bench.call('scans.swap', { sampleIds, reason: 'Mixed up' });
  expect((await differing()).sort()).toEqual(['A positive negative', 'B negative positive']);
  await bench.call('candidates.stop', { id });
  await bench.call('scans.undo', { ids: swapped });
  await bench.reject('SPOILT');
  expect(await compare()).toMatchObject({ isRunning: false, compared: 0, unanswered: 2 });
  await bench.call('candidates.start', { id });
  expect(await differing()).toEqual(['B positive negative', 'A negative positive']);

  await bench.call('models.approve', { id, override: 'For a test.' });
  expect(await compare()).toMatchObject({ isRunning: false, compared: 2 });
  await expect(bench.call('candidates.start', { id })).rejects.toThrow('Only a draft');
  expect((await bench.call('records.verify')).problems).toEqual([]);
});

test('two values differ by their flags, or by more than the approved one’s interval', () => {
  const measured = (value) => {
    const amount = { value, unit: 'mmol/L', interval: [value - 1, value + 1], validatedRange: [2, 20], decimals: 1 };
    return { status: 'measured', call: null, amount: flagAmount(amount, { low: 4, high: 8 }) };
  };
  const pairs = [
    [5, 6],
    [7.5, 8.5],
    [12, 8.1],
    [19.5, 25],
    [30, 40],
  ].map(([approved, candidate]) => ({ approved: measured(approved), candidate: measured(candidate) }));
  expect(pairs.map(differenceBetween)).toEqual([null, 'flag', 'value', 'value', null]);
  expect(valueDifferences(pairs)).toEqual({
    pairs: 3,
    mean: expect.closeTo(-1.9 / 3),
    deviation: expect.closeTo(4.9 / Math.sqrt(3)),
    largest: expect.closeTo(-3.9),
  });
});
