import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { deposits, exported, openBench } from '../support/bench.ts';
import { scratchFolder } from '../support/scratch.ts';
import { until } from '../support/station.ts';

test.each([
  [false, ['NEW']],
  [true, ['NEW', 'OLD']],
])('a folder moves only once the manager says whether to take its old files: %s', async (takeOldFiles, patients) => {
  const bench = await openBench();
  const path = scratchFolder();
  writeFileSync(join(path, 'OLD_1.csv'), exported(deposits(1, 1)[0]));
  const move = { id: bench.folderId, folder: { ...bench.settings, path } };
  await expect(bench.call('folders.update', move)).rejects.toThrow('whether to take the files');
  await bench.call('folders.update', { ...move, takeOldFiles });
  bench.path = path;
  await bench.drop({ 'NEW_1.csv': deposits(2, 1)[0] });
  await until(() => bench.station.watches.isCaughtUp(bench.folderId));
  expect((await bench.outline()).map(([patient]) => patient).sort()).toEqual(patients);
});

test('a folder is not shown as watched until it is, and the window hears when', async () => {
  const bench = await openBench();
  const isListed = async () => (await bench.call('station.status')).folders[1].listed;
  const folder = { ...bench.settings, path: scratchFolder(), instrument: 'Second' };
  await bench.call('folders.add', { folder, takeOldFiles: true });
  let shown = await isListed();
  expect(shown).toBe(false);
  bench.station.on('changed', async () => (shown = await isListed()));
  await until(() => shown);
});

test('files that were once passed over are taken when the folder is added again and they are asked for', async () => {
  const path = scratchFolder();
  writeFileSync(join(path, 'OLD_1.csv'), exported(deposits(1, 1)[0]));
  const bench = await openBench({ folder: { path }, takeOldFiles: false });
  await bench.call('folders.stopWatching', { id: bench.folderId });
  expect(await bench.outline()).toEqual([]);
  await bench.call('folders.add', { folder: bench.settings, takeOldFiles: true });
  await until(() => bench.station.watches.isCaughtUp(bench.folderId));
  expect(await bench.outline()).toEqual([['OLD', 'waiting', 1]]);
});
