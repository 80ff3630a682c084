import { deviation, max, mean, range } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { crop, level } from '../../src-shared/quality/band-shape.ts';
import { renderBands } from '../../src-shared/simulator/bands.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { simulateSession } from '../../src-shared/simulator/session.ts';
import * as substance from '../../src-shared/simulator/substances.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { asScans, ATR, onceClosed } from '../quality/samples.ts';
import { sharedIsMissing } from '../support/shared-data.ts';
import { atrSpectrum, readReference } from './references.ts';

function correlation(a, b) {
  const [meanA, meanB] = [mean(a), mean(b)];
  return mean(a, (value, i) => (value - meanA) * (b[i] - meanB)) / (deviation(a) * deviation(b));
}

describe.skipIf(sharedIsMissing)('against measured references', () => {
  const x = Float64Array.from(range(670, 4001, 2));

  test('water lies within 0.012 of the absorbance that its optical constants give', () => {
    const expected = atrSpectrum('water-liquid-segelstein', x);
    expect(max(renderBands(x, substance.WATER), (value, i) => Math.abs(value - expected[i]))).toBeLessThan(0.012);
  });

  test('ethanol has the shape and height that its optical constants give', () => {
    const [ours, expected] = [renderBands(x, substance.ETHANOL), atrSpectrum('ethanol-liquid-myers', x)];
    expect(correlation(ours, expected)).toBeGreaterThan(0.97);
    expect(max(ours) / max(expected)).toBeCloseTo(1, 1);
  });

  test.each([
    ['VAPOUR', 'atmosphere-h2o-co2-octavvs', [1320, 1900], 0.85],
    ['CARBON_DIOXIDE', 'atmosphere-h2o-co2-octavvs', [2250, 2450], 0.95],
    ['TUBE', 'raman-tube-with-saline-yin-mean', [780, 1600], 0.9],
  ])('%s has the shape of %s', (name, reference, region, least) => {
    const measured = crop(readReference(reference), region);
    expect(correlation(renderBands(measured.x, substance[name]), measured.y)).toBeGreaterThan(least);
  });

  // The checks must know the real thing, and not only the simulator's idea of it.
  test.each([
    [/^Residual water/, () => atrSpectrum('whole-blood-rowe', x), 0, 1],
    [/^Ethanol/, () => atrSpectrum('ethanol-liquid-myers', x), 1, 0.06],
    [/^Water vapour/, () => interpolate(readReference('atmosphere-h2o-co2-octavvs'), x), 1, 0.1],
    [/^Water vapour/, () => interpolate(readReference('atmosphere-h2o-co2-octavvs'), x), 1, -0.1],
    [/a background/, () => interpolate(readReference('atr-background-single-beam'), x), 0, 0.1],
  ])('the measured spectrum gives %s', (words, reference, filmShare, referenceShare) => {
    const [{ spectrum }] = simulateSample({ protocol: 'atr-serum', seed: 1, dryOnly: true });
    const film = interpolate(spectrum, x);
    const y = reference().map((value, i) => referenceShare * value + filmShare * film[i]);
    const single = { ...ATR, drying: { ...ATR.drying, mode: 'none' } };
    expect(onceClosed(single, asScans(x, [y])).reasons).toContainEqual(expect.stringMatching(words));
  });
});

test('a seed decides every value', () => {
  const play = (seed) => simulateSample({ protocol: 'raman-serum', seed });
  expect(play(5)).toEqual(play(5));
  expect(play(5)[0].spectrum.y).not.toEqual(play(6)[0].spectrum.y);
});

test('a drop has a plateau, a fall and a tail', () => {
  const options = { protocol: 'atr-serum', seed: 2, faults: [null], dryingSpeed: 1, secondsBetweenScans: 30, step: 8 };
  const left = simulateSample(options).map(({ waterLeft }) => waterLeft);
  const losses = left.slice(1).map((value, i) => left[i] - value);
  expect(Math.min(...losses)).toBeGreaterThan(0);
  expect(Math.max(losses[0], losses.at(-1))).toBeLessThan(Math.max(...losses) / 10);
});

test('the classes differ only as far as they are separated', () => {
  const gap = (separation) => {
    const { axis, spectra, rows } = simulateCohort({
      protocol: 'atr-serum',
      patients: 60,
      seed: 3,
      separation,
      replicates: 1,
    });
    const sheet = spectra.map((y) => level({ x: axis, y }, 1630, 4) / level({ x: axis, y }, 1656, 4));
    const of = (label) => sheet.filter((_, i) => rows[i].label === label);
    return Math.abs(mean(of('positive')) - mean(of('negative'))) / deviation(of('negative'));
  };
  expect(gap(0)).toBeLessThan(0.7);
  expect(gap(5)).toBeGreaterThan(2.5);
});

test('a session begins with its controls, and repeats a faulty deposit', () => {
  const samples = [...simulateSession({ protocol: 'saliva-slide', controls: true, patients: 12, faults: ['vapour'] })];
  expect(samples.slice(0, 3).map(({ kind }) => kind)).toEqual(['positive-control', 'negative-control', 'blank']);
  const once = samples.filter(({ faults }) => faults.filter(Boolean).length === 1);
  expect(new Set(once.map(({ scans }) => scans.length))).toEqual(new Set([4]));
});
