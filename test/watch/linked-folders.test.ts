import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { supportBundle } from '../../src-main/station/status/support-bundle.ts';
import { MountPoints } from '../../src-main/watch/mount-points.ts';
import { deposits, exported, openBench } from '../support/bench.ts';
import { amideJson } from '../support/cli.ts';
import { salivaModel } from '../support/saliva-model.ts';
import { scratchFolder } from '../support/scratch.ts';
import { setUpBench } from '../support/station.ts';

type Bench = Awaited<ReturnType<typeof openBench>>;

const PATIENCE = { timeout: 30_000 };

const link = (target: string, ...path: string[]): void => symlinkSync(target, join(...path), 'junction');
const health = async (bench: Bench) => (await bench.call('station.status')).folders[0];
const skipped = async (bench: Bench): Promise<string[]> =>
  (await health(bench)).skipped.map(({ path, reason }) => `${path}: ${reason}`).sort();
const takenPaths = (bench: Bench): string[] => bench.station.db.column('SELECT path FROM files ORDER BY path');

function folderWith(name: string, seed: number): string {
  const folder = scratchFolder();
  writeFileSync(join(folder, name), exported(deposits(seed, 1)[0]));
  return folder;
}

test('a linked subfolder is read and watched, once, whatever loops and short cuts lead to it', async () => {
  const [path, elsewhere] = [scratchFolder(), folderWith('P1_1.csv', 1)];
  renameSync(folderWith('P2_1.csv', 2), join(path, 'today'));
  link(elsewhere, path, 'linked');
  link(join(path, 'today'), path, 'latest');
  link(path, elsewhere, 'back');
  const bench = await openBench({ folder: { path } });
  await bench.drop({ 'linked/P3_1.csv': deposits(3, 1)[0] });
  expect(takenPaths(bench)).toEqual(['linked/P1_1.csv', 'linked/P3_1.csv', 'today/P2_1.csv']);
  expect(await skipped(bench)).toEqual([]);

  link(elsewhere, path, 'second');
  link(dirname(path), path, 'up');
  await expect
    .poll(() => skipped(bench), PATIENCE)
    .toEqual([
      'second: It is the same folder as linked, which is read.',
      'up: It links to a folder that holds the export folder itself.',
    ]);
  expect(takenPaths(bench)).toHaveLength(3);
});

test('no link leads into the data, the outbox, the backups or another export folder', async () => {
  const bench = await openBench();
  const [disk, other] = [folderWith('P1_1.csv', 1), scratchFolder()];
  await bench.call('backups.configure', { folder: join(disk, 'backups') });
  await bench.call('backups.make');
  const outbox = folderWith('P2_1.csv', 2);
  await bench.call('outbox.configure', { folder: outbox });
  await setUpBench(bench.call, { folder: { path: other, instrument: 'Raman' } });
  link(bench.data, bench.path, 'data');
  link(join(bench.data, 'amide.sqlite'), bench.path, 'database');
  link(disk, bench.path, 'disk');
  link(other, bench.path, 'other');
  link(outbox, bench.path, 'outbox');
  await expect
    .poll(() => skipped(bench), PATIENCE)
    .toEqual([
      'data: It leads into Amide’s own data folder.',
      'database: It leads into Amide’s own data folder.',
      'disk/backups: It leads into the backup folder.',
      'other: It leads into another export folder, of Raman.',
      'outbox: It leads into the HL7 outbox.',
    ]);
  await bench.drop({ 'P3_1.csv': deposits(3, 1)[0] });
  await expect.poll(() => takenPaths(bench), PATIENCE).toEqual(['P3_1.csv', 'disk/P1_1.csv']);
  expect(supportBundle(bench.station.db, bench.station.watches, bench.data)).not.toContain('disk/backups');
});

test('a broken link is named until it heals, and the bench claims nothing that was waiting behind it', async () => {
  const bench = await openBench();
  const target = join(scratchFolder(), 'share');
  link(target, bench.path, 'share');
  await expect.poll(() => skipped(bench), PATIENCE).toEqual([expect.stringMatching(/^share: .*missing/)]);
  await bench.place('P1');
  renameSync(folderWith('scan.csv', 1), target);
  await expect.poll(() => bench.problems(), PATIENCE).toEqual([['share/scan.csv', 'unassigned']]);
  expect(await skipped(bench)).toEqual([]);
  await bench.drop({ 'share/next.csv': deposits(2, 1)[0] });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 1]]);
});

test('amide screen follows links, and lists a broken one', async () => {
  const [path, model] = [scratchFolder(), join(scratchFolder(), 'model.json')];
  writeFileSync(model, await salivaModel());
  link(folderWith('P1_1.csv', 1), path, 'linked');
  link(join(path, 'gone'), path, 'broken');
  expect(await amideJson('screen', path, '--model', model)).toMatchObject({
    scans: 1,
    refused: [{ file: 'broken', reason: expect.stringContaining('missing') }],
  });
});

test('an empty folder that fstab names is a share that is not mounted', () => {
  const fstab = join(scratchFolder(), 'fstab');
  writeFileSync(fstab, '#//old/export /mnt/old cifs ro 0 0\n//ftir/export\t/mnt/FTIR\\040room/  cifs ro 0 0\n');
  const mounts = new MountPoints(undefined, fstab);
  expect(mounts.isBare('/mnt/FTIR room', true)).toBe(true);
  expect(mounts.isBare('/mnt/FTIR room', false)).toBe(false);
  expect(mounts.isBare('/mnt/old', true)).toBe(false);
});

const mount = (folder: string): boolean => spawnSync('mount', ['-t', 'tmpfs', 'none', folder]).status === 0;
const unmount = (folder: string): void => void execFileSync('umount', ['--lazy', folder]);

function mayMount(): boolean {
  const folder = scratchFolder();
  const isMounted = mount(folder);
  if (isMounted) unmount(folder);
  return isMounted;
}

describe.runIf(mayMount())('where this account may mount a disk', () => {
  function mountedAt(folder: string): string {
    mkdirSync(folder);
    mount(folder);
    onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
    return folder;
  }

  test('an export folder that has lost its disk is unreachable, also after a restart, and an empty disk is not', async () => {
    const path = mountedAt(join(scratchFolder(), 'FTIR room'));
    const bench = await openBench({ folder: { path } });
    const unreachable = async (): Promise<string | null> => (await health(bench)).unreachable;
    expect(await unreachable()).toBeNull();
    unmount(path);
    await expect.poll(unreachable, PATIENCE).toMatch('not mounted');
    await bench.restart();
    await expect.poll(unreachable, PATIENCE).toMatch('not mounted');
    mount(path);
    await expect.poll(unreachable, PATIENCE).toBeNull();
  });

  test('a subfolder that has lost its disk is named, until it is used as an ordinary one', async () => {
    const path = scratchFolder();
    const share = mountedAt(join(path, 'share'));
    const bench = await openBench({ folder: { path } });
    unmount(share);
    await expect.poll(() => skipped(bench), PATIENCE).toEqual([expect.stringMatching(/^share: .*not mounted/)]);
    await bench.drop({ 'share/P1_1.csv': deposits(1, 1)[0] });
    await expect.poll(() => skipped(bench), PATIENCE).toEqual([]);
  });
});
