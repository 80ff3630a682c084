import { expect, test } from 'vitest';
import { resample } from '../../src-shared/spectrum/resample.ts';
import { deposits, exported, named, openBench } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';
import { specimen } from '../support/review.ts';
import { setUpBench } from '../support/station.ts';

test('copies in any format count once, and the result names the most precise', async () => {
  const bench = await openBench();
  const [a, b, c] = deposits(1);
  const coarse = exported(a, { format: 'pe-csv', unit: 'percent-transmittance' });
  await bench.drop({ 'P1_1.csv': coarse, 'P1_2.csv': b, 'P1_3.csv': c });
  await bench.drop({
    'again/P1_2.csv': b,
    'P1_4.csv': c,
    'precise/P1_1.csv': a,
    'reversed.jdx': exported(b, { format: 'jcamp', unit: 'percent-transmittance', direction: 'falling' }),
  });
  expect(await bench.inbox()).toEqual([]);
  const [{ scans, results }] = await bench.samples();
  expect(scans.map(({ files }) => files.length).sort()).toEqual([2, 2, 3]);
  expect(scans.find(({ replicate }) => replicate === 1).files.map(({ path }) => path)).toEqual([
    'precise/P1_1.csv',
    'P1_1.csv',
  ]);
  const { inputs } = bench.station.db.get('SELECT inputs FROM results WHERE id = ?', results[0].id);
  expect(
    JSON.parse(inputs)
      .scans.map(({ readingId }) => readingId)
      .sort(),
  ).toEqual(scans.map(({ readingId }) => readingId).sort());
});

test.each([
  [
    'keep-first',
    [
      ['P1', 'collected', 3],
      ['P2', 'waiting', 2],
    ],
  ],
  [
    'move-scan',
    [
      ['P1', 'waiting', 2],
      ['P2', 'collected', 3],
    ],
  ],
])('one acquisition under two patients holds both until a person decides: %s', async (action, outline) => {
  const bench = await openBench();
  const [a, b, shared, d, e] = deposits(1, 5);
  await bench.drop(named('P1', [a, b, shared]));
  await bench.drop(named('P2', [d, e, exported(shared, { format: 'pe-csv' })]));
  expect(await bench.problems()).toEqual([['P2_3.csv', 'duplicate-conflict']]);
  expect((await bench.samples()).map(({ held, status }) => [held, status])).toEqual(Array(2).fill([true, 'waiting']));
  await bench.fix({ action });
  expect(await bench.outline()).toEqual(outline);
  expect((await bench.samples()).some(({ held }) => held)).toBe(false);
  expect(await bench.inbox()).toEqual([]);
});

test('a known name with new content supersedes the old scan, which is kept', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  await bench.drop({ 'P1_1.csv': exported(b).slice(0, 3000) });
  await bench.drop({ 'P1_1.csv': b });
  const [{ scans }] = await bench.samples();
  expect(scans.map(({ state }) => state)).toEqual(['superseded', 'counted']);
  const old = await bench.call('spectra.get', { readingId: scans[0].readingId });
  expect(old.y[100]).toBeCloseTo(a.y[100], 6);
});

test.each([
  ['same-scan', 1],
  ['separate-scan', 2],
])('a resampled copy is held, not counted, until a person decides: %s', async (action, count) => {
  const bench = await openBench();
  const [a] = deposits(1);
  const x = Float64Array.from(
    { length: Math.floor((a.x.length - 1) * 1.37) },
    (_, i) => a.x[0] + (i * (a.x[1] - a.x[0])) / 1.37,
  );
  await bench.drop(named('P1', [a, { x, y: resample(a, x) }]));
  expect(await bench.problems()).toEqual([['P1_2.csv', 'possible-duplicate']]);
  expect(await bench.outline()).toEqual([['P1', 'waiting', 1]]);
  await bench.fix({ action });
  expect(await bench.outline()).toEqual([['P1', 'waiting', count]]);
  expect((await bench.samples())[0].scans[0].files[0].path).toBe('P1_1.csv');
});

test('a copy is still known after a restart', async () => {
  const bench = await openBench();
  const [a] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  await bench.restart();
  await bench.drop({ 'P9_1.csv': exported(a, { format: 'pe-csv', unit: 'percent-transmittance' }) });
  expect(await bench.problems()).toEqual([['P9_1.csv', 'duplicate-conflict']]);
});

test('two instruments’ files for one patient stay apart', async () => {
  const bench = await openBench();
  const other = await setUpBench(bench.call, { folder: { instrument: 'Second' } });
  await bench.drop(named('P1', deposits(1, 2)));
  const files = [
    { path: 'P1_3.csv', modifiedAt: Date.now(), bytes: new TextEncoder().encode(exported(deposits(2)[0])) },
  ];
  await bench.call('files.import', { folderId: other.folderId, files });
  expect((await bench.samples()).map(({ instrument, scans }) => [instrument, scans.length])).toEqual([
    ['Spectrometer', 2],
    ['Second', 1],
  ]);
});

test('a cropped copy under another patient holds both samples', async () => {
  const bench = await openBench({ protocol: { range: [900, 1800] } });
  const spectra = deposits(1);
  await bench.drop(named('P1', spectra));
  await bench.drop(named('P2', [{ x: spectra[0].x.slice(20), y: spectra[0].y.slice(20) }]));
  expect(await bench.problems()).toEqual([['P2_1.csv', 'possible-duplicate']]);
  expect((await bench.samples()).map(({ held }) => held)).toEqual([true, true]);
  await bench.fix({ action: 'same-scan' });
  expect((await bench.outline())[0]).toEqual(['P1', 'collected', 3]);
});

test('overwriting a mistaken copy does not cost the original its scan', async () => {
  const bench = await openBench();
  const [a, b] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  await bench.drop({ 'P1_2.csv': a });
  await bench.drop({ 'P1_2.csv': b });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 2]]);
});

const dated = (spectrum, day) => exported(spectrum, { format: 'jcamp', acquiredAt: `2020-12-${day}.000Z` });

test('dated twins of undated files neither split one visit nor leave two merged', async () => {
  const bench = await openBench();
  const [a, b, c] = deposits(1);
  await bench.drop({ 'P1_1.csv': a });
  await bench.drop({ 'P1_1.jdx': dated(a, '20T10:00:00') });
  await bench.drop({ 'P1_2.csv': b, 'P1_3.csv': c });
  expect(await bench.outline()).toEqual([['P1', 'collected', 3]]);
  await bench.drop({ 'P1_2.jdx': dated(b, '20T10:05:00'), 'P1_3.jdx': dated(c, '23T09:00:00') });
  expect(await bench.problems()).toEqual([['P1_3.jdx', 'duplicate-conflict']]);
  expect((await bench.samples())[0].held).toBe(true);
});

test('a copy under a merged ID does not bring that ID back', async () => {
  const bench = await openBench();
  const [first, other] = [deposits(1), deposits(2)];
  await bench.drop({ ...named('P1', deposits(3)), ...named('P9', first), ...named('P2', other) });
  const idOf = (patient) => bench.station.db.count('SELECT id FROM patients WHERE patient = ?', patient);
  await bench.call('patients.merge', { id: idOf('P9'), intoId: idOf('P1'), reason: 'One person' });
  await bench.drop({ 'again/P9_1.csv': first[0], 'again/P9_2.csv': other[1] });

  expect(await bench.inbox()).toMatchObject([{ path: 'again/P9_2.csv', suggestions: [{ patient: 'P1' }] }]);
  expect((await bench.samples()).map(({ patient }) => patient)).not.toContain('P9');
});

test('a more precise copy asks for no amendment of a released result', async () => {
  const bench = await openReviewBench();
  const spectra = specimen('positive', 1);
  const coarse = spectra.map((spectrum) => exported(spectrum, { format: 'pe-csv', unit: 'percent-transmittance' }));
  await bench.drop(named('SIM-1', coarse));
  await bench.release('SIM-1');
  const signed = await bench.rows();
  await bench.drop(named('precise/SIM-1', spectra));

  expect(await bench.rows()).toEqual(signed);
  expect((await bench.detail('SIM-1')).scans.map(({ files }) => files.length)).toEqual([2, 2, 2]);
});
