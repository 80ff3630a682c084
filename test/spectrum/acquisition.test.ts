import { describe, expect, test } from 'vitest';
import { evenAxis } from '../../src-shared/formats/file-spectrum.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { compareAcquisitions } from '../../src-shared/spectrum/compare-acquisitions.ts';
import { sharedIsMissing } from '../support/shared-data.ts';
import { acquire, cohortSpectra, EXPORTS, indexEntry, isOffered, REPROCESSINGS, withNoise } from './copies.ts';

const precise = EXPORTS['OMNIC CSV'];
const twoDecimals = EXPORTS['%T at two decimals'];

/** What the station concludes: it compares only what the index offers. */
const throughIndex = (a, b) => (isOffered(indexEntry(a), indexEntry(b)) ? compareAcquisitions(a, b) : 'not offered');

describe('a simulated dry film', () => {
  const x = evenAxis(650, 4000, 1676);
  const bands = [
    [1080, 30, 0.1],
    [1240, 20, 0.08],
    [1545, 18, 0.3],
    [1650, 20, 0.45],
    [2930, 25, 0.1],
    [3290, 120, 0.25],
  ];
  const film = {
    x,
    y: x.map((at) =>
      bands.reduce((sum, [centre, width, height]) => sum + height * Math.exp(-(((at - centre) / width) ** 2)), 0.02),
    ),
  };
  const random = seededRandom(3);

  test.each([1e-3, 1e-4, 1e-5, 2e-6])('scanned twice with noise of %d is two scans, however it is rounded', (noise) => {
    for (const [first, second] of [
      [precise, precise],
      [twoDecimals, twoDecimals],
      [precise, twoDecimals],
      [EXPORTS['A at four decimals'], precise],
    ]) {
      expect(compareAcquisitions(first(withNoise(film, noise, random)), second(withNoise(film, noise, random)))).toBe(
        'distinct',
      );
    }
  });

  test('is another scan if a single value is one step away', () => {
    const text = writeSpectrum(withNoise(film, 1e-4, random), { format: 'pe-csv', unit: 'percent-transmittance' });
    const nudged = text.replace(/^2500\.00,(.*)/m, (_, value) => `2500.00,${(Number(value) + 0.01).toFixed(2)}`);
    expect(compareAcquisitions(acquire(text), acquire(nudged))).toBe('distinct');
  });

  test('is the same scan with zero padding, and the file with more digits is the more precise', () => {
    const scan = withNoise(film, 1e-4, random);
    const padded = precise({ x, y: scan.y.with(0, 0).with(-1, 0) });
    expect(compareAcquisitions(padded, twoDecimals(scan))).toBe('same');
    expect(padded.precision).toBeLessThan(twoDecimals(scan).precision);
  });

  test('is not a copy of a flat line', () => {
    const weak = twoDecimals({ x, y: withNoise(film, 1e-4, random).y.map((value) => value / 10) });
    expect(compareAcquisitions(weak, twoDecimals({ x, y: x.map(() => 0) }))).toBe('distinct');
  });

  test('is held for the same second, but not for the same minute or day', () => {
    const stamped = (change) =>
      acquire(
        change(
          writeSpectrum(withNoise(film, 1e-4, random), {
            format: 'jcamp',
            unit: 'absorbance',
            acquiredAt: '2024-03-01T10:20:30Z',
          }),
        ),
      );
    const compareTwo = (change) => compareAcquisitions(stamped(change), stamped(change));
    expect(
      [(text) => text, (text) => text.replace(':20:30', ':20'), (text) => text.replace(' 10:20:30', '')].map(
        compareTwo,
      ),
    ).toEqual(['possible', 'distinct', 'distinct']);
  });
});

describe.skipIf(sharedIsMissing).each(['covid-saliva-ftir-wood', 'covid-serum-raman-yin'])('%s', (name) => {
  test('no two spectra are merged or held, and the index offers under one pair in a thousand', async () => {
    const spectra = await cohortSpectra(name);
    const [scans, coarse] = [precise, twoDecimals].map((write) => spectra.map((spectrum) => write(spectrum)));
    const prints = coarse.map(indexEntry);
    const verdicts = new Set();
    let offered = 0;
    for (let i = 0; i < spectra.length; i++) {
      for (let j = 0; j < i; j++) {
        const isCandidate = isOffered(prints[j], prints[i]);
        offered += Number(isCandidate);
        if (!isCandidate && i - j > 2) continue;
        verdicts
          .add(compareAcquisitions(scans[i], scans[j]))
          .add(compareAcquisitions(coarse[i], coarse[j]))
          .add(compareAcquisitions(scans[i], coarse[j]));
      }
    }
    expect(verdicts).toEqual(new Set(['distinct']));
    expect(offered).toBeLessThan(spectra.length ** 2 / 2000);
    expect(new Set(scans.map((scan, i) => throughIndex(scan, coarse[i])))).toEqual(new Set(['same']));
  });

  test('every export of a spectrum is the same scan as every other', async () => {
    for (const spectrum of (await cohortSpectra(name)).filter((_, i) => i % 40 === 0)) {
      const copies = Object.values(EXPORTS).map((write) => write(spectrum));
      expect(new Set(copies.flatMap((a, i) => copies.slice(0, i).map((b) => throughIndex(a, b))))).toEqual(
        new Set(['same']),
      );
    }
  });

  test('a reprocessed copy is held', async () => {
    for (const spectrum of (await cohortSpectra(name)).filter((_, i) => i % 40 === 0)) {
      for (const [change, reprocess] of Object.entries(REPROCESSINGS)) {
        expect(throughIndex(precise(spectrum), precise(reprocess(spectrum))), change).toBe('possible');
      }
    }
  });
});

test.skipIf(sharedIsMissing)('a near-identical oil on another grid is not taken for a copy', async () => {
  const oils = (await cohortSpectra('olive-oil-atr-ftir-quadram')).slice(0, 16);
  const verdicts = oils
    .slice(1)
    .flatMap((oil, i) =>
      Object.values(REPROCESSINGS).map((reprocess) => compareAcquisitions(precise(reprocess(oil)), precise(oils[i]))),
    );
  expect(new Set(verdicts)).toEqual(new Set(['distinct']));
});
