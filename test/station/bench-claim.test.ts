import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';

const unnamed = (spectra, first = 1) =>
  Object.fromEntries(
    spectra.map((spectrum, i) => [`Administrator ${String(first + i).padStart(2, '0')}.csv`, spectrum]),
  );

const acquired = (spectrum, time) => exported(spectrum, { format: 'jcamp', acquiredAt: new Date(time).toISOString() });

test('the bench claims a sample’s files, and a forgotten barcode gives it none of the next', async () => {
  const bench = await openBench();
  await bench.place('P1');
  await bench.drop(unnamed([...deposits(1), ...deposits(2)]));
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);
  expect((await bench.view()).placement).toBeNull();
  expect((await bench.problems()).map(([, kind]) => kind)).toEqual(Array(3).fill('unassigned'));

  await bench.place('P3');
  await bench.fix({ action: 'retry' });
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);
});

test('a late export is never filed under the sample now on the bench', async () => {
  const bench = await openBench();
  const [a, b, c] = deposits(1);
  const earlier = Date.now() - 10 * 60_000;
  await bench.place('P2');
  await bench.drop({ 'late.jdx': acquired(a, earlier) });
  await bench.drop({ 'copied.csv': b }, { modifiedAt: earlier });
  await bench.drop({ 'late again.csv': a });
  expect(await bench.outline()).toEqual([]);
  await bench.drop({ 'now.jdx': acquired(c, Date.now()) });
  expect(await bench.outline()).toEqual([['P2', 'waiting', 1]]);
  expect((await bench.inbox()).map(({ path }) => path)).toEqual(['late.jdx', 'copied.csv', 'late again.csv']);
});

test('a copy whose time shows that a claim was wrong holds the sample', async () => {
  const bench = await openBench();
  const [a] = deposits(1);
  await bench.place('P2');
  await bench.drop({ 'late.csv': a });
  await bench.drop({ 'late.jdx': acquired(a, Date.now() - 10 * 60_000) });
  expect(await bench.problems()).toEqual([['late.jdx', 'duplicate-conflict']]);
  expect((await bench.samples())[0].held).toBe(true);
});

test('neither a catch-up nor an import is claimed', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.place('P1');
  await bench.restart(() => bench.write('while closed.csv', a));
  expect((await bench.view()).placement).toBeNull();
  await bench.place('P2');
  const files = [{ path: 'dropped.csv', modifiedAt: Date.now(), bytes: new TextEncoder().encode(exported(b)) }];
  expect(await bench.call('files.import', { folderId: bench.folderId, files })).toEqual({
    filed: 0,
    duplicates: 0,
    waiting: 1,
  });
  await bench.settle();
  expect(await bench.outline()).toEqual([]);
  expect(await bench.inbox()).toHaveLength(2);
});

test('a name that disagrees with the bench is a conflict, and a refused barcode clears the bench', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.call('settings.save', { station: { idFormat: 'P#' } });
  await bench.place('P1');
  await bench.drop(named('P2', [a]));
  await expect(bench.place('misread')).rejects.toThrow('form of this lab’s IDs');
  await sleep(30);
  await bench.drop(unnamed([b]));
  expect((await bench.inbox()).map(({ kind }) => kind)).toEqual(['identity-conflict', 'unassigned']);
  expect(await bench.outline()).toEqual([]);
});

test('placing a patient again asks whether it is a repeat or a new specimen', async () => {
  const bench = await openBench();
  await bench.drop(named('P1', deposits(1)));
  await bench.place('p1');
  expect((await bench.view()).placement.asksRepeatOrNew).toBe(true);
  await bench.place('p1', 'new');
  await bench.drop(unnamed(deposits(2)));
  await bench.place('p1', 'repeat');
  await bench.drop(unnamed(deposits(3), 4));
  expect(await bench.outline()).toEqual([
    ['P1', 'collected', 3],
    ['P1', 'collected', 3],
  ]);
  expect((await bench.samples()).map(({ measurements }) => measurements.length)).toEqual([1, 2]);
});

const series = (seed) => simulateSample({ protocol: 'atr-serum', seed, scans: 12, dryingSpeed: 1.3, step: 2 });

test('the rest of the last drying series attaches to its closed sample, and never to the next patient', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const spectra = series(1).map(({ spectrum }) => spectrum);
  await bench.place('P1');
  await bench.drop(unnamed(spectra.slice(0, -1)));
  expect(await bench.outline()).toEqual([['P1', 'collected', 35]]);
  expect((await bench.samples())[0].evidence.replicates).toHaveLength(3);

  await bench.place('P2');
  await bench.drop(unnamed(spectra.slice(-1), 36));
  expect((await bench.inbox()).map(({ suggestions }) => suggestions)).toMatchObject([
    [{ patient: 'P1' }, { patient: 'P2' }],
  ]);
  await bench.drop(unnamed([series(2)[0].spectrum], 37));
  expect((await bench.outline())[1]).toEqual(['P2', 'waiting', 1]);
});

test('numbered drying scans give the same answer in any order', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const scans = series(3);
  const filesOf = (chosen) =>
    Object.fromEntries(
      chosen.map(({ replicate, sequence, spectrum }) => [`P1_${replicate}_${sequence}.csv`, spectrum]),
    );
  await bench.drop(filesOf(scans.filter(({ sequence }) => sequence > 8)));
  expect((await bench.samples())[0].closed).toBe(true);
  await bench.drop(filesOf(scans.filter(({ sequence }) => sequence <= 8)));
  expect(await bench.outline()).toEqual([['P1', 'collected', 36]]);
});

test('a second specimen under a running scan counter does not join the first one’s series', async () => {
  const bench = await openBench({ preset: 'atr-serum' });
  const filesOf = (scans, first) =>
    Object.fromEntries(scans.map(({ replicate, spectrum }, i) => [`P1_${replicate}_${first + i}.csv`, spectrum]));
  await bench.drop(filesOf(series(3), 1));
  await bench.drop(filesOf(series(4), 37));
  expect(await bench.outline()).toEqual([['P1', 'collected', 36]]);
  expect(new Set((await bench.inbox()).map(({ kind }) => kind))).toEqual(new Set(['repeat-or-new']));
});

test('a number that is one patient’s ID and another’s tube is never guessed at', async () => {
  const bench = await openBench();
  const bytes = new TextEncoder().encode('patient,sample\n1001,1000\n1002,1001\n1003,1003\n');
  await bench.call('worklist.import', { bytes });
  const placed = async () => (await bench.view()).placement;

  await bench.place('1000');
  expect(await placed()).toMatchObject({ patient: '1001', sample: '1000' });
  await expect(bench.place('1001')).rejects.toThrow('1001 is both a patient and a sample of 1002');
  expect(await placed()).toBeNull();
  await bench.place('1003');
  expect(await placed()).toMatchObject({ patient: '1003' });

  for (const [code, sample] of [
    ['1002', '1001'],
    ['1001', null],
  ]) {
    await bench.call('bench.place', { id: bench.benchId, code, sample });
    expect(await placed()).toMatchObject({ patient: code, sample });
  }

  const [first, second] = deposits(1);
  await bench.call('bench.place', { id: bench.benchId, code: '1002', sample: '1001' });
  await bench.drop({ '1001_1.csv': first });
  await bench.call('bench.clear', { id: bench.benchId });
  await bench.drop({ '1001_2.csv': second });
  expect(await bench.outline()).toEqual([['1002', 'waiting', 1]]);
  expect(await bench.inbox()).toMatchObject([
    {
      path: '1001_2.csv',
      kind: 'unassigned',
      suggestions: [
        { patient: '1001', sample: null },
        { patient: '1002', sample: '1001' },
      ],
    },
  ]);
  await expect(bench.fix({ action: 'assign', patient: '1001' })).rejects.toThrow('Give both');
  await bench.fix({ action: 'assign', patient: '1002', sample: null });
  expect(await bench.outline()).toEqual([['1002', 'waiting', 2]]);
});
