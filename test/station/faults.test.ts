import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { logFault } from '../../src-main/station/status/fault-log.ts';
import { supportBundle } from '../../src-main/station/status/support-bundle.ts';
import { deposits, HOUR, named, openBench } from '../support/bench.ts';
import { scratchFolder } from '../support/scratch.ts';
import { until } from '../support/station.ts';

const faultsOf = async (bench) => (await bench.call('station.status')).faults;

test.each([
  ['a full disk', 'max_page_count = 1', 'max_page_count = 1000000', 'disk is full'],
  ['a read-only database', 'query_only = ON', 'query_only = OFF', 'cannot write'],
])('%s is named, and the files are taken once it is put right', async (_, breakIt, mendIt, message) => {
  const bench = await openBench();
  const pragma = (text) => bench.station.db[text.startsWith('max') ? 'all' : 'run'](`PRAGMA ${text}`);
  pragma(breakIt);
  for (const [name, spectrum] of Object.entries(named('P1', deposits(1)))) bench.write(name, spectrum);
  await until(async () => (await faultsOf(bench)).some((fault) => fault.includes(message)));
  pragma(mendIt);
  await bench.settle();
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);
  // The banner goes only when the work that failed has succeeded again, and has been flushed to the disk.
  await expect.poll(() => faultsOf(bench), { timeout: 30_000 }).toEqual([]);
});

test('a clock set back clears the bench, is recorded, and does not bring an earlier sample back', async () => {
  const bench = await openBench();
  const now = Date.now;
  const setClock = (shift) => vi.spyOn(Date, 'now').mockImplementation(() => now() + shift);
  onTestFinished(() => vi.restoreAllMocks());
  await bench.place('P1');
  setClock(HOUR / 12);
  await bench.place('P2');
  setClock(0);
  await bench.drop({ 'export.csv': deposits(1)[0] });
  expect(await bench.problems()).toEqual([['export.csv', 'unassigned']]);
  expect(await faultsOf(bench)).toEqual([expect.stringContaining('clock was set back')]);
  expect(bench.station.db.count(`SELECT count(*) FROM audit WHERE action = 'clock.set-back'`)).toBe(1);
});

test('neither the log nor the support bundle names a patient, and the data folder is private', async () => {
  const bench = await openBench({ data: join(scratchFolder(), 'data') });
  await bench.drop({ ...named('MARIE-CURIE', deposits(1)), 'MARIE-CURIE_9.csv': 'unreadable' });
  logFault(bench.data, 'intake', new TypeError('Cannot file MARIE-CURIE_1.csv\n    at MARIE-CURIE'));
  expect(readFileSync(join(bench.data, 'amide.log'), 'utf8')).toMatch(/intake: TypeError\n +at .*faults\.test\.ts/);
  const bundle = supportBundle(bench.station.db, bench.station.watches, bench.data);
  expect(bundle).toContain('TypeError');
  expect(bundle).not.toContain('CURIE');
  expect(statSync(bench.data).mode & 0o077).toBe(0);
});
