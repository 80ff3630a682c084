import { mean, quantile } from 'd3-array';
import { expect, test } from 'vitest';
import { readAcquisitions } from '../../src-shared/quality/map.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { deposits, openBench } from '../support/bench.ts';
import { amideJson } from '../support/cli.ts';
import { mapText, ramanPoints } from '../support/maps.ts';

const RAMAN = { technique: 'raman', unit: 'counts' };
const INFRARED = { technique: 'ftir', unit: 'absorbance' };

const read = (text, expected = RAMAN) => readAcquisitions(Buffer.from(text), expected).spectra;
const meanOf = (points) => points[0].y.map((_, i) => mean(points, ({ y }) => y[i]));
// The simulator's stray cosmic rays are repaired, which moves a few points.
const usualGap = (a, b) => quantile(a, 0.9, (value, i) => Math.abs(value - b[i]));
const whole = ({ x, y }) => ({ x, y: y.map(Math.round) });

const inColumns = (points, titleOf, convert = (value) => value) =>
  [
    ['Wavenumber', ...points.map((_, i) => titleOf(i))],
    ...Array.from(points[0].x, (x, i) => [x, ...points.map(({ y }) => convert(y[i]).toFixed(6))]),
  ]
    .map((cells) => `${cells.join(',')}\n`)
    .join('');

test('a map is one scan, which verifies and is counted once', async () => {
  const bench = await openBench({ preset: 'raman-serum' });
  const points = ramanPoints(120);
  const maps = [0, 1, 2].map((i) => mapText(points.slice(40 * i, 40 * (i + 1))));
  await bench.drop({ 'P1_1.txt': maps[0], 'P1_2.txt': maps[1], 'P1_3.txt': maps[2], 'again/P1_1.txt': maps[0] });
  expect([await bench.outline(), await bench.inbox()]).toEqual([[['P1', 'collected', 3]], []]);
  expect(await amideJson('verify', '--data', bench.data)).toMatchObject({ ok: true, checked: { recomputed: 1 } });

  await bench.drop({ 'unnamed.txt': mapText(ramanPoints(40, { seed: 2 })) });
  const [{ id }, ...others] = await bench.inbox();
  const { y } = await bench.call('inbox.plot', { readingId: id });
  expect(others).toEqual([]);
  expect(usualGap(y, meanOf(ramanPoints(40, { seed: 2 }).map(whole)))).toBeLessThan(1e-6);
});

test('empty, saturated and foreign points are left out of the mean', () => {
  const faults = ['empty', 'empty', 'saturation', 'medium'];
  const points = ramanPoints(40, { faults }).map(whole);
  const blank = { x: points[0].x, y: points[0].y.map(() => 0) };
  const [{ y }] = read(mapText([blank, ...points]));
  expect(usualGap(y, meanOf(points.slice(faults.length)))).toBeLessThan(1e-6);
});

test('a cosmic spike does not reach the mean', () => {
  const points = ramanPoints(40).map(whole);
  const clean = meanOf(points);
  points[7].y[300] += 40_000;
  expect(Math.abs(read(mapText(points))[0].y[300] - clean[300])).toBeLessThan(10);
});

test('a map with no sound spectrum is refused', () => {
  const points = ramanPoints(40, { faults: Array(40).fill('saturation') });
  expect(() => read(mapText(points))).toThrow('map of 40 spectra, and all are empty or saturated');
});

test('transmittance is averaged as absorbance', () => {
  const points = deposits(1, 40);
  const text = inColumns(
    points,
    (i) => `Point ${i + 1}`,
    (absorbance) => 100 * 10 ** -absorbance,
  );
  const spectra = read(text, { ...INFRARED, unit: 'percent-transmittance' });
  expect(spectra).toHaveLength(1);
  expect(usualGap(spectra[0].y, meanOf(points))).toBeLessThan(1e-6);
});

test.each([
  ['patients', (i) => `P${i + 1}`, 40],
  ['numbered patients', (i) => `${i + 1001}`, 40],
  ['replicates', (i) => `P1_${i + 1}`, 40],
  ['their place', (i) => `x=${i} y=0`, 1],
  ['their order', (i) => `Spectrum ${i + 1}`, 1],
])('forty spectra that are named for %s', (_, titleOf, acquisitions) => {
  expect(read(inColumns(ramanPoints(40), titleOf))).toHaveLength(acquisitions);
});

test('replicates, a drying series and whatever 0.2.0 took in are not maps', () => {
  expect(read(mapText(ramanPoints(25)))).toHaveLength(25);
  expect(read(mapText(ramanPoints(40)), { ...RAMAN, edition: 1 })).toHaveLength(40);
  for (const faults of [[null], [null, null, null]]) {
    const scans = simulateSample({ protocol: 'atr-serum', seed: 1, faults, scans: 36 / faults.length });
    const series = scans.map(({ spectrum }) => spectrum);
    expect(
      read(
        inColumns(series, (i) => `Scan ${i + 1}`),
        INFRARED,
      ),
    ).toHaveLength(36);
  }
});
