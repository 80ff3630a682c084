import { expect, test } from 'vitest';
import { exported, named } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';
import { specimen } from '../support/review.ts';
import { salivaModel } from '../support/saliva-model.ts';
import { setUpBench, until } from '../support/station.ts';

const take = (bench, folderId, files) =>
  bench.call('files.import', {
    folderId,
    files: Object.entries(files).map(([path, spectrum]) => ({
      path,
      modifiedAt: Date.now(),
      bytes: Buffer.from(exported(spectrum)),
    })),
  });
const fourOf = (patient, seed) => named(patient, specimen('positive', seed, { faults: Array(4).fill(null) }));

test('a model that does not load stops neither intake, nor the Bench’s instructions, nor another instrument', async () => {
  const bench = await openReviewBench({ real: true });
  const other = await setUpBench(bench.call, {
    model: await salivaModel({ simulated: false }),
    folder: { instrument: 'Second' },
  });
  const [sound] = bench.station.db.column('SELECT json FROM models WHERE id = 1');
  bench.station.db.run(`UPDATE models SET json = 'damaged' WHERE id = 1`);
  await bench.restart();
  const rowOf = async (text) => (await bench.call('review.list', { text })).rows[0];

  expect(await take(bench, bench.folderId, fourOf('A', 1))).toMatchObject({ filed: 3, waiting: 1 });
  await take(bench, bench.folderId, named('B', specimen('positive', 2).slice(0, 1)));
  await take(bench, other.folderId, named('C', specimen('negative', 3)));
  await until(async () => (await rowOf('C')).call === 'negative');
  await until(async () => (await bench.view()).instruction.text.includes('Load replicate 2'));
  expect(await rowOf('A')).toMatchObject({ status: 'waiting', closed: true, obstacle: 'It is being screened.' });
  expect((await bench.call('station.status')).faults).toEqual([expect.stringContaining('cannot be screened')]);

  bench.station.db.run('UPDATE models SET json = ? WHERE id = 1', sound);
  await bench.station.keepHouse();
  await until(async () => (await rowOf('A')).call === 'positive');
});

test('intake tells that a measurement is complete while screening stands still', async () => {
  const bench = await openReviewBench({ real: true });
  bench.station.screening.wake = () => {};
  expect(await take(bench, bench.folderId, { ...fourOf('A', 1), ...fourOf('B', 2) })).toMatchObject({ filed: 6 });
  expect(await bench.problems()).toEqual([
    ['A_4.csv', 'repeat-or-new'],
    ['B_4.csv', 'repeat-or-new'],
  ]);
});
