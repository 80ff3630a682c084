import { expect, test } from 'vitest';
import { spectraFrom } from '../../src-main/analysis/screening/stored-samples.ts';
import { deposits, openBench } from '../support/bench.ts';
import { amideJson } from '../support/cli.ts';

test('a stored file is read by the edition of the readers that took it in', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  const rows = Array.from(a.x, (x, i) => `${x.toFixed(3)},${a.y[i].toFixed(6)},${x.toFixed(3)},${b.y[i].toFixed(6)}\n`);
  await bench.drop({ 'P1_1.csv': rows.join('') });
  const second = () => bench.call('spectra.get', { readingId: 2 });
  expect((await second()).y[500]).toBeCloseTo(b.y[500], 5);
  expect(await amideJson('verify', '--data', bench.data)).toMatchObject({ ok: true });

  // To the first edition, the second x column was a spectrum too.
  bench.station.db.run('UPDATE readings SET edition = 1, member = 2 * member');
  await bench.restart();
  expect((await second()).y[500]).toBeCloseTo(b.y[500], 5);
});

test('a file that an earlier release left waiting is read by today’s readers when it is answered', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  const rows = Array.from(a.x, (x, i) => `${x.toFixed(3)},${a.y[i].toFixed(6)},${x.toFixed(3)},${b.y[i].toFixed(6)}\n`);
  await bench.drop({ 'unnamed.csv': rows.join('') });
  const { db } = bench.station;
  db.run('UPDATE readings SET edition = 1');
  db.insert('readings', { ...db.row('readings', 2), id: 3, member: 2 });
  await bench.fix({ action: 'assign', patient: 'P1', newPatient: true });
  expect([await bench.outline(), await bench.inbox()]).toEqual([[['P1', 'waiting', 2]], []]);
  expect((await bench.call('spectra.get', { readingId: 2 })).y[500]).toBeCloseTo(b.y[500], 5);
});

test('a result that names no edition recomputes from the columns that the first one saw', () => {
  const bytes = new TextEncoder().encode('800.5,0.11,800.5,0.21\n802.5,0.13,802.5,0.24\n804.5,0.12,804.5,0.22\n');
  const scan = { sha256: 'a', unit: 'absorbance', technique: 'ftir' };
  const spectra = spectraFrom(
    [
      { ...scan, member: 2 },
      { ...scan, member: 1, edition: 2 },
    ],
    [bytes, bytes],
  );
  expect(spectra.map(({ y }) => [...y])).toEqual(Array(2).fill([0.21, 0.24, 0.22]));
});
