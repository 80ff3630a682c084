import { truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { MAX_FILE_BYTES } from '../../src-shared/formats/limits.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { until } from '../support/station.ts';

const firstLines = (text, share) => {
  const lines = text.split('\n');
  return `${lines.slice(0, Math.floor(lines.length * share)).join('\n')}\n`;
};

test('a bad file shows its cause, and the files after it go through', async () => {
  const bench = await openBench();
  const [a, b] = deposits(9);
  await bench.drop({
    'A_1.csv': '',
    'B_1.csv': firstLines(exported(a), 0.4),
    'C_1.csv': Uint8Array.from({ length: 4000 }, (_, i) => (i * 37) % 251),
    'D_1.csv': 'Dear colleague,\nthe samples are in the freezer.\n',
    'E_1.csv': exported(b, { unit: 'percent-transmittance' }),
    ...named('P1', deposits(1)),
  });
  expect((await bench.inbox()).map(({ kind, cause }) => [kind, cause])).toEqual([
    ['incomplete', expect.stringContaining('empty')],
    ['incomplete', expect.stringContaining('covers only')],
    ['refused', expect.stringContaining('binary')],
    ['refused', expect.stringContaining('No spectrum')],
    ['unit', expect.stringContaining('% transmittance')],
  ]);
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);

  const contradiction = (await bench.inbox()).slice(-1);
  expect((await bench.call('inbox.plot', { readingId: contradiction[0].id })).y[0]).toBeGreaterThan(10);
  await bench.fix({ action: 'read-as', unit: 'percent-transmittance' }, contradiction);
  const { y } = await bench.call('spectra.get', { readingId: contradiction[0].id });
  expect(y[500]).toBeCloseTo(b.y[500], 5);
});

test('a file past the size limit is refused unread', async () => {
  const bench = await openBench();
  bench.write('P1_1.csv', '');
  truncateSync(join(bench.path, 'P1_1.csv'), MAX_FILE_BYTES + 1);
  await until(async () => (await bench.inbox()).some(({ cause }) => cause.includes('too large')));
});

test('a stalled write is replaced when the rest arrives, even where it covered the assay’s range', async () => {
  const bench = await openBench({ protocol: { range: [900, 1800] } });
  const [a, b, c] = deposits(1).map((spectrum) => exported(spectrum));
  await bench.drop({ 'P1_1.csv': firstLines(a, 0.8) });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 1]]);
  await bench.drop({ 'P1_1.csv': a, 'P1_2.csv': b });
  await bench.drop({ 'P1_3.csv': firstLines(c, 0.8) });
  expect(await bench.problems()).toEqual([['P1_3.csv', 'incomplete']]);
  await bench.drop({ 'P1_3.csv': c });
  expect(await bench.inbox()).toEqual([]);
  const [{ scans, results }] = await bench.samples();
  expect(results).toHaveLength(1);
  const lengths = await Promise.all(
    scans.map(async ({ readingId }) => (await bench.call('spectra.get', { readingId })).x.length),
  );
  expect(lengths).toEqual(Array(3).fill(deposits(1)[0].x.length));
});

test('a patient whose ID reads like a background waits, and is not dropped', async () => {
  const bench = await openBench();
  await bench.drop(named('BKG-A', deposits(1, 1)));
  await bench.fix({ action: 'assign', patient: 'BKG-A' });
  expect(await bench.outline()).toEqual([['BKG-A', 'waiting', 1]]);
});

test('a saved background is logged quietly and is no replicate', async () => {
  const bench = await openBench();
  await bench.place('P1');
  await bench.drop({ 'background 12.csv': deposits(1)[0] });
  expect([await bench.outline(), await bench.inbox()]).toEqual([[], []]);
  expect((await bench.view()).lastBackgroundAt).toBeGreaterThan(0);
});

test('trying again does not accept a cut-off file, and saying that it is whole does', async () => {
  const bench = await openBench({ protocol: { range: [900, 1800] } });
  const [a, b, c] = deposits(1).map((spectrum) => exported(spectrum));
  await bench.drop({ 'P1_1.csv': a, 'P1_2.csv': b });
  await bench.drop({ 'P1_3.csv': firstLines(c, 0.8) });
  await bench.fix({ action: 'retry' });
  expect(await bench.problems()).toEqual([['P1_3.csv', 'incomplete']]);
  await bench.fix({ action: 'accept-short' });
  expect(await bench.inbox()).toEqual([]);
});

test('a dismissed file can be brought back, and its conflict holds both samples again', async () => {
  const bench = await openBench();
  const spectra = deposits(1);
  await bench.drop(named('P1', spectra));
  await bench.drop(named('P2', spectra.slice(0, 1)));
  const waiting = await bench.inbox();
  await bench.fix({ action: 'dismiss', reason: 'By mistake' });
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);
  const { items } = await bench.call('inbox.list', { show: 'dismissed' });
  await bench.call('inbox.restore', { ids: items.map(({ id }) => id) });
  await bench.settle();
  expect(await bench.inbox()).toEqual(waiting);
  expect((await bench.samples()).map(({ patient, held }) => [patient, held])).toEqual([
    ['P1', true],
    ['P2', true],
  ]);
});
