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
