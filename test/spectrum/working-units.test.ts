import { describe, expect, test } from 'vitest';
import { evenAxis, fileSpectrum } from '../../src-shared/formats/file-spectrum.ts';
import { BackgroundFile, readSpectra, UnitContradiction } from '../../src-shared/formats/registry.ts';
import { covers, resample } from '../../src-shared/spectrum/resample.ts';
import { toWorkingSpectrum } from '../../src-shared/spectrum/working-units.ts';
import { corpusBytes, refusalOf } from '../formats/support.ts';
import { sharedIsMissing } from '../support/shared-data.ts';

const file = (y, fields) =>
  fileSpectrum({ x: evenAxis(1000, 999 + y.length, y.length), y: Float64Array.from(y), ...fields });
const working = (spectrum, unit = 'absorbance', technique = null) => toWorkingSpectrum(spectrum, { technique, unit });
const rounded = (values) => Array.from(values, (value) => Number(value.toFixed(9)) + 0);

describe('working units', () => {
  test.each([
    ['%T', [100, 10, 1, 50], 'absorbance'],
    ['TRANSMITTANCE', [100, 10, 1, 50], 'absorbance'],
    ['TRANSMITTANCE', [1, 0.1, 0.01, 0.5], 'absorbance'],
    ['unstated', [100, 10, 1, 50], 'percent-transmittance'],
    ['A', [0, 1, 2, Math.log10(2)], 'percent-transmittance'],
  ])('%s %j becomes absorbance where %s is expected', (yUnit, y, unit) => {
    expect(rounded(working(file(y, { yUnit }), unit).y)).toEqual([0, 1, 2, 0.301029996]);
  });

  test('%T is not taken for counts, though Raman counts scaled to 100 are', () => {
    const x = evenAxis(400, 4000, 901);
    const bands = x.map((at) => Math.exp(-(((at - 1650) / 150) ** 2)));
    const asCounts = (y) => () => working(file(y, { x }), 'counts');
    expect(asCounts(bands.map((band) => 98 - 60 * band))).toThrow(/look like % transmittance/);
    expect(asCounts(bands.map((band) => 40 + 60 * band))).not.toThrow();
    expect(asCounts(x.map((at) => 100 * Math.exp(-(((at - 2200) / 1500) ** 2))))).not.toThrow();
  });

  test('micrometres become rising wavenumbers', () => {
    const { x, y } = working(file([0.1, 0.2, 0.3], { x: Float64Array.of(2.5, 5, 10), xUnit: 'MICROMETERS' }));
    expect([rounded(x), rounded(y)]).toEqual([
      [1000, 2000, 4000],
      [0.3, 0.2, 0.1],
    ]);
  });

  test('zeros are padding or blanks where the spectrum jumps to them, and data where it runs into them', () => {
    const level = [0.51, 0.52, 0.53, 0.52];
    expect(rounded(working(file([0, ...level, 0, 0, 0, ...level, 0, 0])).y)).toEqual([
      ...level,
      NaN,
      NaN,
      NaN,
      ...level,
    ]);
    expect(rounded(working(file([0, 0.01, 0.02, 0.03, 0.01, 0])).y)).toEqual([0, 0.01, 0.02, 0.03, 0.01, 0]);
    expect(rounded(working(file([0, 100, 1, 0, -0.01, 1, 10, 0], { yUnit: '%T' })).y)).toEqual([0, 2, 6, 6, 2, 1]);
  });

  test('the wrong technique, and a unit that cannot be converted, are refused', () => {
    expect(() => working(file([1, 2], { technique: 'raman' }), 'absorbance', 'ftir')).toThrow(
      /Raman spectrum, but an infrared/,
    );
    expect(() => working(file([1, 2], { yUnit: '%T' }), 'counts', 'raman')).toThrow(UnitContradiction);
    expect(() => working(file([1, 2], { yUnit: 'Kubelka-Munk' }))).toThrow(/cannot be converted/);
  });
});

describe.skipIf(sharedIsMissing)('real files that state no unit', () => {
  const real = (path, unit) => working(readSpectra(corpusBytes(path)).spectra[0], unit);

  test.each([
    ['omnic-csv/essai.csv', 'absorbance', 3736 - 261],
    ['omnic-csv/inulin 4-2.CSV', 'absorbance', 7469 - 1],
    ['omnic-csv/sample_1.CSV', 'percent-transmittance', 7469 - 2],
    ['omnic-csv/IR.CSV', 'percent-transmittance', 3736 - 2],
    ['omnic-csv/test2.CSV', 'absorbance', 7053],
  ])('%s loses its padding and nothing else', (path, unit, points) => {
    expect(real(path, unit).x).toHaveLength(points);
  });

  test.each([
    ['omnic-csv/sample_1.CSV', 'absorbance', UnitContradiction],
    ['omnic-csv/test2.CSV', 'percent-transmittance', UnitContradiction],
    ['opus-dpt/PLA.1.dpt', 'absorbance', UnitContradiction],
    ['raman-text/PST10_iR785_OP01_8000msx8.txt', 'percent-transmittance', UnitContradiction],
    ['omnic-csv/2022-01-21_run04_16.0res_argon_0kPa_bkgd.CSV', 'absorbance', BackgroundFile],
    ['omnic-csv/2022-01-21_run04_16.0res_argon_0kPa_bkgd.CSV', 'percent-transmittance', BackgroundFile],
  ])('%s is not taken as %s', (path, unit, kind) => {
    expect(refusalOf(() => real(path, unit))).toBeInstanceOf(kind);
  });
});

describe('resampling', () => {
  const line = (x) => ({ x, y: x.map((position) => 2 * position) });
  const spectrum = line(evenAxis(800, 900, 51));

  test('is exact for a straight line', () => {
    expect(rounded(resample(spectrum, [800, 801.5, 855.25, 900]))).toEqual([1600, 1603, 1710.5, 1800]);
  });

  test('allows about one step at the ends, and never extrapolates', () => {
    expect([covers(spectrum, [798, 902]), covers(spectrum, [796, 900]), covers(spectrum, [800, 904])]).toEqual([
      true,
      false,
      false,
    ]);
    expect(rounded(resample(spectrum, [798, 902]))).toEqual([1600, 1800]);
    expect(() => resample(spectrum, [790, 850])).toThrow(/800 to 900 cm-1 and does not cover .* 790 to 850/);
  });

  test('bridges neither a blanked nor a missing region', () => {
    expect(() => resample({ x: spectrum.x, y: spectrum.y.with(25, NaN) }, [800, 851])).toThrow(/blanked at 851/);
    expect(() => resample(line(spectrum.x.filter((position) => Math.abs(position - 850) > 20)), [800, 851])).toThrow(
      /blanked at 851/,
    );
  });
});
