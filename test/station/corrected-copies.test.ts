import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { BASELINE_CORRECTIONS } from '../spectrum/copies.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStation, until } from '../support/station.ts';

test.each(Object.keys(BASELINE_CORRECTIONS))('a copy under another patient holds both: %s', async (correction) => {
  const bench = await openBench();
  const spectra = deposits(1);
  await bench.drop({ ...named('P1', spectra), ...named('P3', deposits(3)) });
  await bench.drop(named('P2', spectra.map(BASELINE_CORRECTIONS[correction])));
  expect(await bench.inbox()).toMatchObject(Array(3).fill({ kind: 'possible-duplicate', other: { patient: 'P1' } }));
  const held = (await bench.samples()).filter((sample) => sample.held);
  expect(held.map(({ patient }) => patient)).toEqual(['P1', 'P2']);
});

test('the original is noticed when its corrected copy came first', async () => {
  const bench = await openBench({ preset: 'raman-serum' });
  const [{ spectrum }] = simulateSample({ protocol: 'raman-serum', seed: 1 });
  await bench.drop({ 'P1_1.csv': BASELINE_CORRECTIONS.airPLS(spectrum) });
  await bench.drop({ 'P2_1.csv': spectrum });
  expect(await bench.problems()).toEqual([['P2_1.csv', 'possible-duplicate']]);
});

test('scans that 0.2.0 stored find their exact copies, and their corrected ones too', async () => {
  const data = scratchFolder();
  const stored = readFileSync(join(import.meta.dirname, '../fixtures/releases/0.2.0/amide.sqlite.gz'));
  writeFileSync(join(data, 'amide.sqlite'), gunzipSync(stored));
  const { call, station, close } = openStation({ data });
  onTestFinished(close);
  await until(() => station.db.count('SELECT count(*) FROM unkeyedReadings') === 0);
  const { scans } = await call('samples.get', { id: 1 });
  const [first, second] = await Promise.all(scans.map(({ readingId }) => call('spectra.get', { readingId })));
  const files = [first, BASELINE_CORRECTIONS['rubber band'](second)].map((spectrum, i) => ({
    path: `OTHER_${i + 1}.csv`,
    modifiedAt: Date.now(),
    bytes: Buffer.from(exported(spectrum)),
  }));
  await call('files.import', { folderId: 1, files });
  const waiting = (await call('inbox.list')).items.filter(({ path }) => path.startsWith('OTHER'));
  expect(waiting.map(({ kind }) => kind).sort()).toEqual(['duplicate-conflict', 'possible-duplicate']);
});
