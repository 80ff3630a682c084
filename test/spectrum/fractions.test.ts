import { globSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { evenAxis } from '../../src-shared/formats/file-spectrum.ts';
import { assumedUnit, isPlainlyFraction } from '../../src-shared/spectrum/unit-evidence.ts';
import { declaredScale } from '../../src-shared/spectrum/working-units.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';

const FRACTION = 'fractional-transmittance';

function film(low, high) {
  const x = evenAxis(low, high, (high - low) / 2 + 1);
  const band = (at, centre, height) => height * Math.exp(-(((at - centre) / 25) ** 2));
  return { x, y: x.map((at) => 0.05 + band(at, 1080, 0.1) + band(at, 1545, 0.3) + band(at, 1650, 0.5)) };
}

const mapped = ({ x, y }, change) => ({ x, y: y.map(change) });
const transmitted = (spectrum) => mapped(spectrum, (value) => 10 ** -value);

describe('transmittance as a fraction', () => {
  test.each([
    [900, 1800],
    [1600, 1700],
    [2800, 3000],
    [600, 4000],
  ])('is read from %i to %i where it is declared', (low, high) => {
    expect(declaredScale(transmitted(film(low, high)), FRACTION)).toBe(FRACTION);
  });

  test.each([
    ['% transmittance', mapped(transmitted(film(900, 1800)), (value) => 100 * value)],
    ['absorbance', film(900, 1800)],
    ['absorbance', film(600, 4000)],
    ['absorbance', mapped(film(1600, 1700), (value) => value + 2)],
    ['counts', mapped(film(900, 1800), (value) => 5000 * value)],
  ])('is refused for values that look like %s', (looks, spectrum) => {
    expect(() => declaredScale(spectrum, FRACTION)).toThrow(`look like ${looks}.`);
  });

  test('is converted where percent is declared, or named if its bands do not show it', () => {
    expect(declaredScale(transmitted(film(900, 1800)), 'percent-transmittance')).toBe(FRACTION);
    expect(() => declaredScale(transmitted(film(1600, 1700)), 'percent-transmittance')).toThrow(
      'absorbance or transmittance as a fraction',
    );
  });

  test('is refused as absorbance, except in a file that was stored before this could be told', () => {
    const hanging = transmitted(film(900, 1800));
    expect(() => declaredScale(hanging, 'absorbance')).toThrow('look like transmittance as a fraction');
    expect(declaredScale(hanging, 'absorbance', 1)).toBe('absorbance');
  });

  test('is the unit of a cohort whose bands hang from near 1', () => {
    const [rising, hanging] = [film(900, 1800), transmitted(film(900, 1800))];
    expect(assumedUnit([hanging, hanging, hanging])).toBe(FRACTION);
    expect(assumedUnit([hanging, rising, rising])).toBe('absorbance');
  });
});

function someSpectraOf(path) {
  const [headings, ...rows] = readFileSync(path, 'utf8').trim().split('\n');
  const first = headings.split(',').findIndex(Number);
  const numbers = (line) => Float64Array.from(line.split(',').slice(first), Number);
  const rising = (line) => (numbers(headings)[0] < numbers(headings)[1] ? numbers(line) : numbers(line).reverse());
  const x = rising(headings);
  return rows.filter((_, i) => i % Math.ceil(rows.length / 8) === 0).map((row) => ({ x, y: rising(row) }));
}

const slope = (y) => y.map((_, i) => y[Math.min(i + 2, y.length - 1)] - y[Math.max(i - 2, 0)]);

function stretched(y) {
  const [least, most] = [Math.min(...y), Math.max(...y)];
  return y.map((value) => (value - least) / (most - least));
}

const TREATMENTS = {
  raw: (y) => y,
  lifted: (y) => y.map((value) => value + 0.6),
  normalised: stretched,
  'first derivative': (y) => stretched(slope(y)),
  'second derivative': (y) => stretched(slope(slope(y))),
};

describe.skipIf(sharedIsMissing)('real cohorts', () => {
  test.each(globSync(sharedPath('{cohorts,quantities}/*/spectra.csv')))(
    '%s is never taken for a fraction, however it is cut or treated',
    (path) => {
      const spectra = someSpectraOf(path);
      const [{ x }] = spectra;
      for (const [name, treat] of Object.entries(TREATMENTS)) {
        const treated = spectra.map(({ y }) => treat(y));
        for (let from = 0; from < 6; from++) {
          for (let to = from + 1; to <= 6; to++) {
            const part = (values) => values.subarray((from * x.length) / 6, (to * x.length) / 6);
            const cohort = treated.map((y) => ({ x: part(x), y: part(y) }));
            expect(assumedUnit(cohort), `${name}, sixths ${from} to ${to}`).not.toBe(FRACTION);
            expect(cohort.filter(isPlainlyFraction), `${name}, sixths ${from} to ${to}`).toEqual([]);
          }
        }
      }
    },
  );

  test('cohorts saved as a fraction are told', () => {
    const oils = someSpectraOf(sharedPath('cohorts/olive-oil-atr-ftir-quadram/spectra.csv')).map(transmitted);
    expect(assumedUnit(oils)).toBe(FRACTION);
    expect(assumedUnit(someSpectraOf(sharedPath('awkward-inputs/cohorts/fractionT.csv')))).toBe(FRACTION);
  });
});
