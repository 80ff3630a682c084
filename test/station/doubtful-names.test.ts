import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { watchWithPreset } from '../../src-main/station/settings/preset-folder.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { scratchFolder } from '../support/scratch.ts';
import { openStation, until } from '../support/station.ts';

const files = (...names) => Object.fromEntries(names.map((name, i) => [`${name}.csv`, deposits(i + 1, 1)[0]]));
const patientsOf = async ({ call }) =>
  (await call('patients.search', { text: '' })).patients.map(({ patient }) => patient).sort();
const series = simulateSample({ protocol: 'atr-serum', seed: 1, faults: [null], scans: 3 }).map((s) => s.spectrum);

test('numbered IDs are not pooled as the replicates of one patient', async () => {
  const bench = await openBench();
  await bench.drop(named('LAB', deposits(1), 101));
  expect(await patientsOf(bench)).toEqual([]);
  const [first, ...others] = await bench.inbox();
  expect(others).toHaveLength(2);
  expect(first).toMatchObject({ kind: 'unassigned', suggestions: [{ patient: 'LAB_101' }, { patient: 'LAB' }] });
  expect(first.cause).toContain('would be replicate 101 of LAB');

  await bench.fix({ action: 'assign', patient: 'LAB_101' }, [first]);
  const folder = { ...bench.settings, pattern: '{patient}' };
  await bench.call('folders.update', { id: bench.folderId, folder });
  expect(await patientsOf(bench)).toEqual(['LAB_101', 'LAB_102', 'LAB_103']);
});

test('nor are they by their titles, and a copy under such a name makes no patient either', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.drop({ 'P1_1.csv': a, 'export.jdx': exported(b, { format: 'jcamp', title: 'LAB_101' }) });
  await bench.drop({ 'LAB_102.csv': a });
  expect([await patientsOf(bench), (await bench.inbox()).length]).toEqual([['P1'], 2]);
});

test('a running number is taken where the bench or the worklist has the ID before it', async () => {
  const bench = await openBench();
  await bench.place('P1');
  await bench.drop({ 'P1_1041.csv': deposits(1)[0] });
  await bench.call('bench.clear', { id: bench.benchId });
  await bench.call('worklist.import', { bytes: Buffer.from('patient,sample\nP2,\nP3,T3\n') });
  await bench.drop({ 'P2_1042.csv': deposits(2)[0], 'T3_1043.csv': deposits(3)[0] });
  expect([await patientsOf(bench), await bench.inbox()]).toEqual([['P1', 'P2', 'P3'], []]);
});

test('a date and time names nobody, so the bench may claim it', async () => {
  const bench = await openBench();
  await bench.drop(files('20270102_151004', '20270102_000003', '20270102_151004_1', '2027_01_02_15_10_04'));
  expect([await patientsOf(bench), (await bench.inbox()).length]).toEqual([[], 4]);
  await bench.place('P1');
  await bench.drop({ '20270102_151130.csv': deposits(9)[0] });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 1]]);
});

test('a number added to a replicate’s name makes no second patient', async () => {
  const bench = await openBench();
  await bench.drop(files('G_1', 'G_2', 'G_2_2'));
  expect(await patientsOf(bench)).toEqual(['G']);
  expect(await bench.inbox()).toMatchObject([
    { path: 'G_2_2.csv', suggestions: [{ patient: 'G' }, { patient: 'G_2' }] },
  ]);
});

test('a drying series waits until the pattern has a place for its scans', async () => {
  const bench = await openBench({ preset: 'atr-serum', folder: { pattern: '{patient}_{replicate}' } });
  await bench.drop(named('G_2', series));
  expect(await patientsOf(bench)).toEqual([]);
  expect((await bench.inbox())[1].cause).toContain('scan 2 of replicate 2 of G');
  const folder = { ...bench.settings, pattern: '{patient}_{replicate}_{scan}' };
  await bench.call('folders.update', { id: bench.folderId, folder });
  expect((await bench.samples()).map(({ patient, scans }) => [patient, scans.length])).toEqual([['G', 3]]);
});

test('serve --watch reads the series of a drying protocol', async () => {
  const opened = openStation();
  onTestFinished(opened.close);
  const path = scratchFolder();
  writeFileSync(join(path, 'G_2_1.csv'), exported(series[0]));
  const { db, writer, folders } = opened.station;
  await watchWithPreset(db, writer, folders, { path, protocol: 'atr-serum' });
  await until(async () => (await patientsOf(opened)).length > 0);
  expect(await patientsOf(opened)).toEqual(['G']);
});

test('ordinary names are taken, with as many replicates as the protocol may need', async () => {
  const bench = await openBench();
  await bench.drop(files('COVPOS_01_12', 'COVPOS_02_25', 'P17_2', '2024_0312_1', '20270102_1', 'CTRL_1_1', 'Q_001'));
  const expected = ['2024_0312', '20270102', 'COVPOS_01', 'COVPOS_02', 'CTRL_1', 'P17', 'Q'];
  expect([await patientsOf(bench), await bench.inbox()]).toEqual([expected, []]);

  const large = await openBench({ protocol: { replicates: { target: 25, minimum: 13 } } });
  await large.drop(files('P1_42', 'LAB_101'));
  expect(await patientsOf(large)).toEqual(['P1']);
});
