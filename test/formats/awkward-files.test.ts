import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { compareAcquisitions } from '../../src-shared/spectrum/compare-acquisitions.ts';
import { fingerprint } from '../../src-shared/spectrum/fingerprint.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { fingerprintsOverlap } from '../../src-shared/spectrum/fingerprint.ts';
import { amide, amideJson } from '../support/cli.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';

const pathOf = (name) => sharedPath('awkward-inputs/files', name);
const near = (value, digits = 2) => expect.closeTo(value, digits);

const outline = ({ x, y, ...fields }) => ({
  ...fields,
  points: x.length,
  ends: [x[0], x.at(-1)],
  start: [x[0], y[0]],
  yEnds: [y[0], y.at(-1)],
});

const exportedRows = (name) =>
  Array.from(readFileSync(pathOf(name), 'latin1').matchAll(/^([\d.]+),([-\d.]+)\r?$/gm), (row) =>
    row.slice(1).map(Number),
  );

describe.skipIf(sharedIsMissing)('amide read on awkward files', () => {
  test.each([
    ['xyxy.csv', ['P01_1', 'P01_2'].map((title) => ({ title, points: 101, ends: [4000, 600], yUnit: 'A' }))],
    ['xlabel-percentT.csv', [{ yUnit: '%Transmittance', start: [600, 79.43] }]],
    ['witec-two-heading-rows.txt', [{ title: 'P01_1' }, { title: 'P02_1', start: [600, 1100] }]],
    ['wavelength-and-shift.csv', [{ technique: 'raman', points: 60, ends: [600, 1780], start: [600, 1100] }]],
    ['jcamp-decimal-commas.jdx', [{ points: 10, yEnds: [0.11, 0.21] }]],
    [
      'opus-atr.0',
      [{ points: 1866, ends: [near(3996.577, 3), near(399.2719, 4)], yEnds: [near(0.0431477, 7), near(0.1663013, 7)] }],
    ],
    ['paracetamol.txt', [{ points: 4064, ends: [3200.07, 96.7865] }]],
    ['wasatch-cropped.csv', [{ start: [260.19, 38.5] }]],
    ['wasatch-enlighten-raman.csv', [{ technique: 'raman', points: 1024, start: [near(117.8, 1), 1196] }]],
    ['jobinyvon_test_spec_3s_cm-1.xml', [{ title: 'test_3s', points: 34, start: [2844.97, 166.333] }]],
  ])('%s is read', async (name, expected) => {
    expect((await amideJson('read', pathOf(name))).spectra.map(outline)).toMatchObject(expected);
  });

  test('legacy_raman.jws has the values of its export, and is the same acquisition', async () => {
    const [{ x, y, title, acquiredAt }] = (await amideJson('read', pathOf('legacy_raman.jws'))).spectra;
    const rows = exportedRows('legacy_raman_pair.csv');
    expect(x.map((position, i) => [position, y[i]])).toEqual(rows.map((row) => row.map((value) => near(value))));
    // The export has the time of day in Japan.
    expect([title, acquiredAt]).toEqual(['C1', new Date('2024-12-03T12:57:40+09:00').toISOString()]);
    const [a, b] = ['legacy_raman.jws', 'legacy_raman_pair.csv'].map((name) =>
      toAcquisition(readSpectra(readFileSync(pathOf(name))).spectra[0], { technique: 'raman', unit: 'counts' }),
    );
    expect([compareAcquisitions(a, b), fingerprintsOverlap(fingerprint(a), fingerprint(b))]).toEqual(['same', true]);
  });

  // The two are different measurements on one instrument. The first value is the one that their publisher's tests give.
  test('ftir_test.jws has the axis of ftir_test.csv', async () => {
    const [{ x, y, yUnit }] = (await amideJson('read', pathOf('ftir_test.jws'))).spectra;
    const rows = exportedRows('ftir_test.csv');
    expect(Math.max(...rows.map(([position], i) => Math.abs(position - x[i])))).toBeLessThan(0.001);
    expect([x.length, yUnit, y[0]]).toEqual([rows.length, 'ABSORBANCE', near(0.0188, 4)]);
  });

  test.each([
    ['OOusb4000.txt', /^This is a UV\/Vis spectrum/],
    ['Si-wafer-Raman-Spectrum-1.txt', /^This is a WITec export.* in nm.*Export it.*rel\. 1\/cm/],
  ])('%s is refused', async (name, cause) => {
    expect(await amide('read', pathOf(name))).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
