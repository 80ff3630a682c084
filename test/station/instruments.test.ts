import { expect, test } from 'vitest';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';
import { specimen } from '../support/review.ts';
import { scratchFolder } from '../support/scratch.ts';

test('a second folder shares an instrument, and its samples, only if it is said to', async () => {
  const bench = await openBench();
  const add = (more) =>
    bench.call('folders.add', { folder: { ...bench.settings, path: scratchFolder(), ...more }, takeOldFiles: true });
  const take = (folderId, path, spectrum) =>
    bench.call('files.import', {
      folderId,
      files: [{ path, modifiedAt: Date.now(), bytes: Buffer.from(exported(spectrum)) }],
    });
  await expect(add({ instrument: 'spectrometer' })).rejects.toThrow('already names an instrument');
  const [{ id: instrumentId }] = (await bench.call('settings.get')).instruments;
  const [a, b, c] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  await take(await add({ instrumentId }), 'P1_2.csv', b);
  await take(await add({ instrument: 'Second' }), 'P1_3.csv', c);
  expect((await bench.samples()).map(({ instrument, scans }) => [instrument, scans.length])).toEqual([
    ['Spectrometer', 2],
    ['Second', 1],
  ]);
});

test('renaming an instrument keeps its open sample, its controls and its model’s verification', async () => {
  const bench = await openReviewBench({ real: true });
  await bench.measure('QC-POS', 'positive-control', { at: Date.now() - 10_000 });
  const spectra = specimen('positive', 1);
  await bench.drop(named('P1', spectra.slice(0, 2)));
  const update = (more) => bench.call('folders.update', { id: bench.folderId, folder: { ...bench.settings, ...more } });
  await update({ instrument: 'Room 4' });
  await bench.drop(named('P1', spectra.slice(2), 3));
  expect(await bench.rows()).toMatchObject([{ instrument: 'Room 4', call: 'positive', replicatesPassed: 3 }]);
  expect(await bench.runs()).toHaveLength(1);

  await update({ instrument: 'Its replacement', instrumentId: null });
  await bench.drop(named('P2', specimen('positive', 2)));
  expect(await bench.row('P2')).toMatchObject({
    status: 'collected',
    reasons: [expect.stringContaining('verification')],
  });
});
