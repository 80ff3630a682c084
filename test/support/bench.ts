import { mkdirSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { openStation, setUpBench, until } from './station.ts';

export const HOUR = 3_600_000;

/** Sound saliva deposits of one simulated patient. */
export const deposits = (seed, count = 3) =>
  simulateSample({ protocol: 'saliva-slide', seed, faults: Array(count).fill(null) }).map(({ spectrum }) => spectrum);

export const exported = (spectrum, options = {}) =>
  writeSpectrum(spectrum, { format: 'omnic-csv', unit: 'absorbance', ...options });

/** A station with one bench, closed when the test ends, and the verbs of an instrument and an operator. */
export async function openBench(options = {}) {
  const bench = { ...openStation(options) };
  Object.assign(bench, await setUpBench(bench.call, options));
  onTestFinished(() => bench.close());
  await until(() => bench.station.watches.isCaughtUp(bench.folderId));
  const written = new Map();

  bench.write = (name, content, { modifiedAt } = {}) => {
    const file = join(bench.path, name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof content === 'string' || content instanceof Uint8Array ? content : exported(content));
    if (modifiedAt) utimesSync(file, modifiedAt / 1000, modifiedAt / 1000);
    const { size, mtimeMs } = statSync(file);
    written.set(name, [size, Math.floor(mtimeMs)]);
  };

  /** Waits until everything written has been filed and screened. */
  bench.settle = async () => {
    const { db, intake, screening } = bench.station;
    const sql = 'SELECT count(*) FROM seenFiles WHERE path = ? AND size = ? AND modifiedAt = ?';
    await until(() => intake.isIdle && [...written].every(([name, stamp]) => db.count(sql, name, ...stamp) > 0));
    written.clear();
    await screening.screened();
  };

  /** `files` maps each name to a spectrum or to a file's content. */
  bench.drop = async (files, stamp) => {
    for (const [name, content] of Object.entries(files)) bench.write(name, content, stamp);
    await bench.settle();
  };

  bench.restart = async (whileClosed = () => {}) => {
    bench.close();
    whileClosed();
    Object.assign(bench, openStation({ ...options, data: bench.data }));
  };

  bench.view = () => bench.call('bench.get', { id: bench.benchId });
  bench.place = (code, intent) => bench.call('bench.place', { id: bench.benchId, code, intent });
  bench.inbox = async () => (await bench.call('inbox.list')).items.toSorted((a, b) => a.id - b.id);
  bench.problems = async () => (await bench.inbox()).map(({ path, kind }) => [path, kind]);

  bench.fix = async (fix, items) => {
    await bench.call('inbox.fix', { ids: (items ?? (await bench.inbox())).map(({ id }) => id), fix });
    await bench.settle();
  };

  /** Every listed sample in full, oldest first. */
  bench.samples = async () => {
    const ids = bench.station.db.column('SELECT id FROM samples WHERE isListed ORDER BY id');
    return Promise.all(ids.map((id) => bench.call('samples.get', { id })));
  };

  /** Each sample as its patient, status and number of counted scans. */
  bench.outline = async () =>
    (await bench.samples()).map(({ patient, status, scans }) => [
      patient,
      status,
      scans.filter(({ state }) => state === 'counted').length,
    ]);

  return bench;
}

/** Files named PATIENT_1.csv and so on. */
export const named = (patient, spectra, first = 1) =>
  Object.fromEntries(spectra.map((spectrum, i) => [`${patient}_${first + i}.csv`, spectrum]));
