import { expect, test } from 'vitest';
import { simulateSample } from '../../../src-shared/simulator/sample.ts';
import { exported, openBench } from '../../support/bench.ts';

const drop = (seed) => simulateSample({ protocol: 'atr-serum', seed, faults: [null] }).map(({ spectrum }) => spectrum);
const countedPaths = async (bench) =>
  (await bench.samples())[0].scans.filter(({ state }) => state === 'counted').map(({ files }) => files[0].path);

test('a new drop replaces one whose first scan was excluded', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [a, b, c] = drop(1);
  await bench.drop({ 'P1_1_1.csv': a, 'P1_1_2.csv': b, 'P1_1_3.csv': c });
  const [{ scans }] = await bench.samples();
  await bench.call('scans.exclude', { ids: [scans.find(({ sequence }) => sequence === 1).id], reason: 'A bubble' });
  await bench.drop({ 'P1_1_1.csv': drop(2)[0] });

  expect(await countedPaths(bench)).toEqual(['P1_1_1.csv']);
});

test('a new drop replaces one that had a single scan, however its numbers are written', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  await bench.drop({ 'P1_1_1.csv': drop(1)[0] });
  await bench.drop({ 'P1_1_01.csv': drop(2)[0] });

  expect(await countedPaths(bench)).toEqual(['P1_1_01.csv']);
});

test('a new drop does not replace a replicate of a closed sample by itself', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [a, b, c] = drop(1);
  await bench.drop({ 'P1_1_1.csv': a, 'P1_1_2.csv': b, 'P1_1_3.csv': c });
  const [{ id, scans }] = await bench.samples();
  await bench.call('scans.exclude', { ids: [scans.find(({ sequence }) => sequence === 1).id], reason: 'A bubble' });
  await bench.call('samples.finish', { id });
  await bench.drop({ 'P1_1_1.csv': drop(2)[0] });

  expect(await bench.problems()).toEqual([['P1_1_1.csv', 'repeat-or-new']]);
});

test('a scan of the patient’s next specimen does not lengthen the last one’s series', async () => {
  const bench = await openBench({ preset: 'atr-serum', folder: { pattern: '{patient}/{sample}_{replicate}_{scan}' } });
  const [first, second] = [drop(1), drop(2)];
  const start = ([a, b]) => ({ 'P1/A_1_1.csv': a, 'P1/A_1_2.csv': b });
  const finishLast = async () => bench.call('samples.finish', { id: (await bench.samples()).at(-1).id });
  await bench.drop(start(first));
  await finishLast();
  await bench.call('bench.place', { id: bench.benchId, code: 'P1', sample: 'A', intent: 'new' });
  await bench.drop(start(second));
  await finishLast();
  await bench.call('files.import', {
    folderId: bench.folderId,
    files: [{ path: 'P1/A_1_3.csv', modifiedAt: Date.now(), bytes: Buffer.from(exported(second[2])) }],
  });

  expect((await bench.samples())[0].scans).toHaveLength(2);
});

test('a replaced drop does not come back in part, beside the one that replaced it', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [a, b, c] = drop(1);
  await bench.drop({ 'P1_1_1.csv': a, 'P1_1_2.csv': b, 'P1_1_3.csv': c });
  const ids = (await bench.samples())[0].scans.map(({ id }) => id);
  await bench.drop({ 'P1_1_1.csv': drop(2)[0] });
  await bench.call('scans.reassign', { ids, patient: 'P1', reason: 'Wanted back' });

  expect(await countedPaths(bench)).toEqual(['P1_1_1.csv']);
});

const MINUTE = 60_000;

/** Saves scans of replicate 1 a minute apart, the first of them so many minutes ago. */
function saveSeries(bench, spectra, numbers, minutesAgo) {
  numbers.forEach((number, i) =>
    bench.write(`P1_1_${number}.csv`, spectra[number - 1], { modifiedAt: Date.now() - (minutesAgo - i) * MINUTE }),
  );
}

test('a new drop that overwrote the start of an old one while Amide was closed does not get the old one’s end', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  await bench.restart(() => {
    saveSeries(bench, drop(1), [3, 4, 5], 30);
    saveSeries(bench, drop(2), [1, 2], 10);
  });
  await bench.settle();

  expect(await countedPaths(bench)).toEqual(['P1_1_1.csv', 'P1_1_2.csv']);
});

test.each([
  ['backwards', [5, 4, 3, 2, 1]],
  ['as text sorts them', [1, 10, 11, 2, 3]],
  ['round, with no pause', [3, 4, 5, 1, 2]],
])('a series saved %s stays one drop', async (_, numbers) => {
  const bench = await openBench({ preset: 'atr-serum' });
  const spectra = simulateSample({ protocol: 'atr-serum', seed: 1, faults: [null], scans: 11 }).map((s) => s.spectrum);
  const savedAt = Date.now() - 30 * MINUTE;
  await bench.restart(() =>
    numbers.forEach((n, i) => bench.write(`P1_1_${n}.csv`, spectra[n - 1], { modifiedAt: savedAt + i * MINUTE })),
  );
  await bench.settle();

  expect(await countedPaths(bench)).toHaveLength(5);
});

test('a new drop does not fill the gap that an old one left in a closed sample, and can replace it', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  saveSeries(bench, drop(1), [3, 4, 5], 30);
  await bench.settle();
  await bench.call('samples.finish', { id: (await bench.samples())[0].id });
  saveSeries(bench, drop(2), [1], 10);
  await bench.settle();
  expect(await bench.inbox()).toMatchObject([{ path: 'P1_1_1.csv', kind: 'repeat-or-new', replicate: 1 }]);

  await bench.fix({ action: 'replace-replicate' });
  expect(await countedPaths(bench)).toEqual(['P1_1_1.csv']);
});

test('a file is not offered as the replacement of a replicate that the sample lacks', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  await bench.drop({ 'P1_1_1.csv': drop(1)[0] });
  await bench.call('samples.finish', { id: (await bench.samples())[0].id });
  await bench.drop({ 'P1_2_1.csv': drop(2)[0] });

  expect(await bench.inbox()).toMatchObject([{ kind: 'repeat-or-new', replicate: null }]);
});

test('a replaced drop counts again whole, and nothing of the later drop stays', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const [a, b] = drop(1);
  await bench.drop({ 'P1_1_1.csv': a, 'P1_1_2.csv': b });
  const ids = (await bench.samples())[0].scans.map(({ id }) => id);
  for (const [i, scan] of drop(2).slice(0, 3).entries()) await bench.drop({ [`P1_1_${i + 1}.csv`]: scan });
  await bench.call('scans.countAgain', { ids, reason: 'Replaced by mistake' });

  const [{ scans }] = await bench.samples();
  expect(scans.filter(({ state }) => state === 'counted').map(({ id }) => id)).toEqual(ids);
});

test('an excluded drop does not return beside the earlier one that has been counted again', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  await bench.drop({ 'P1_1_1.csv': drop(1)[0] });
  await bench.drop({ 'P1_1_1.csv': drop(2)[0] });
  await bench.call('scans.exclude', { ids: [2], reason: 'A bubble' });
  await bench.call('scans.countAgain', { ids: [1], reason: 'Replaced by mistake' });

  await expect(bench.call('scans.undo', { ids: [2] })).rejects.toThrow('have taken their place');
});
