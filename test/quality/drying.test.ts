import { median, range, shuffler } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { assessSample } from '../../src-shared/quality/assess-sample.ts';
import { isSameFilm } from '../../src-shared/quality/same-film.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { DRY_ENOUGH, watchSeries } from './drying-study.ts';
import { ATR, onceClosed, statesOf, whileOpen } from './samples.ts';

const serum = (options = {}) => simulateSample({ protocol: 'atr-serum', seed: 7001, step: 4, ...options });
const FIXED = { ...ATR, drying: { ...ATR.drying, mode: 'fixed' } };
const usedIds = (evidence) => evidence.replicates.flatMap(({ scans }) => scans.filter((s) => s.used).map((s) => s.id));

describe('the call of dryness', () => {
  const series = range(7000, 7080).map((seed) => watchSeries(seed, { speeds: [0.35, 2.5], concentrations: [0.5, 2] }));

  test('never comes with more than 3% of the water left, and soon after that is true', () => {
    expect(series.filter(({ passed, waterLeft }) => !passed || waterLeft > DRY_ENOUGH)).toEqual([]);
    expect(median(series, ({ calledAt, trulyDryAt }) => calledAt - trulyDryAt)).toBeLessThanOrEqual(2);
  });

  test('is forecast better as it nears', () => {
    const error = (back) => median(series, ({ forecastErrors }) => forecastErrors[back]);
    expect(error(0)).toBeLessThan(60);
    expect(error(0)).toBeLessThan(error(6));
  });

  test('is not hastened by scanning a slow drop rapidly', () => {
    const rapid = watchSeries(7000, { speeds: [0.7, 0.7], concentrations: [1, 1], secondsBetweenScans: 8 });
    expect(rapid.waterLeft).toBeLessThan(DRY_ENOUGH);
  });

  test('is not made of a fresh drop, though it is steady', () => {
    const evidence = whileOpen(ATR, serum({ faults: [null], dryingSpeed: 0.02, scans: 10 }));
    expect(new Set(evidence.replicates[0].scans.map(({ drying }) => drying))).toEqual(new Set(['wet']));
    expect(evidence.instruction).toMatchObject({ tone: 'wait', text: expect.stringMatching(/^Still drying, about/) });
  });

  test('is not made of one dry-looking scan', () => {
    expect(onceClosed(ATR, serum({ dryOnly: true })).reasons[0]).toMatch(/before the film was steady/);
  });
});

describe('a series', () => {
  test('goes from wet through drying to dry, and only its dry end is used', () => {
    const scans = serum({ faults: [null] });
    const { evidence, spectra } = assessSample(ATR, scans, { closed: false });
    expect(evidence.replicates[0].scans.map(({ drying }) => drying).join(' ')).toMatch(/^(wet )+(drying )+dry( dry)*$/);
    expect(spectra).toEqual([scans.at(-1).spectrum]);
    expect(evidence.instruction).toEqual({ tone: 'next', text: 'Dry. Clean the crystal and load replicate 2' });
  });

  test('fails once it is left wet, for a later replicate or for good', () => {
    const scans = serum({ faults: ['wet', 'wet'] });
    expect(statesOf(whileOpen(ATR, scans))).toEqual(['failed', 'measuring']);
    expect(onceClosed(ATR, scans)).toMatchObject({ verdict: 'invalid' });
    expect(onceClosed(ATR, scans).reasons[0]).toMatch(/^Residual water/);
  });

  test('reports ethanol from its first scan, while the operator can still repeat', () => {
    const { instruction } = whileOpen(ATR, serum({ faults: ['ethanol'] }).slice(0, 1));
    expect(instruction).toEqual({ tone: 'repeat', text: 'Ethanol on the crystal. Clean and repeat' });
  });

  test('must be shown dry even under a protocol with no drying', () => {
    const unexpected = { ...ATR, drying: { ...ATR.drying, mode: 'none' } };
    const scans = serum({ faults: [null], dryingSpeed: 0.5 });
    const untilDamp = scans.filter(({ waterLeft }) => waterLeft > DRY_ENOUGH);
    expect(statesOf(onceClosed(unexpected, untilDamp))).toEqual(['failed']);
    expect(usedIds(onceClosed(unexpected, scans))).toEqual([scans.length]);
  });

  test('survives a scan of the cleaned crystal under its name', () => {
    const scans = serum({ faults: [null, 'empty'] }).map((scan) => ({ ...scan, replicate: 1, sequence: scan.id }));
    expect(usedIds(whileOpen(ATR, scans))).toEqual([scans.length - 1]);
  });

  test('is given up when a new drop goes on under the same replicate number', () => {
    const scans = serum({ faults: [null, 'wet'] }).map((scan) => ({ ...scan, replicate: 1, sequence: scan.id }));
    expect(statesOf(onceClosed(ATR, scans))).toEqual(['failed']);
  });
});

describe('the fixed protocol', () => {
  test('waits for the tenth scan and uses it', () => {
    const scans = serum({ scans: 10, dryingSpeed: 2 });
    expect(whileOpen(FIXED, scans.slice(0, 9)).instruction.text).toBe('Scan 9 of 10 taken. Keep scanning');
    expect(usedIds(whileOpen(FIXED, scans))).toEqual([10, 20, 30]);
  });

  test('does not use a tenth scan that is wet', () => {
    const evidence = whileOpen(FIXED, serum({ scans: 10, dryingSpeed: 0.35 }));
    expect(evidence.verdict).toBe('invalid');
    expect(evidence.reasons[0]).toMatch(/^Residual water/);
  });
});

describe('the same scans give the same answer', () => {
  const scans = serum();
  const expected = usedIds(whileOpen(ATR, scans));
  const shuffled = (list) => shuffler(seededRandom(3))([...list]);

  test.each([
    ['out of order', (scan) => scan],
    ['with file times in the order of arrival', (scan, i) => ({ ...scan, time: i })],
    ['with no scan numbers', (scan) => ({ ...scan, sequence: null })],
    ['with no replicate numbers', (scan) => ({ ...scan, replicate: null })],
    ['with only running numbers', (scan, i) => ({ ...scan, replicate: null, sequence: scan.id, time: i })],
    ['as one file a replicate', (scan) => ({ ...scan, sequence: null, member: scan.sequence, time: 0 })],
    ['as one file', (scan) => ({ ...scan, replicate: null, sequence: null, member: scan.id, time: 0 })],
  ])('%s', (_, rename) => {
    const evidence = whileOpen(ATR, shuffled(scans).map(rename));
    expect(evidence).toMatchObject({ verdict: 'sound', complete: true });
    expect(usedIds(evidence)).toEqual(expected);
  });
});

test('with no replicate number, a return to wet starts the next replicate, and the Bench says so', () => {
  const scans = serum();
  const untilSecondDrop = scans.slice(0, scans.findIndex(({ replicate }) => replicate === 2) + 1);
  const evidence = whileOpen(
    ATR,
    untilSecondDrop.map((scan) => ({ ...scan, replicate: null, sequence: null })),
  );
  expect(evidence.replicates.map(({ inferred }) => inferred)).toEqual([false, true]);
  expect(evidence.instruction.text).toMatch(/this is replicate 2/);
});

test('a further scan of a dry film is the same film; a new drop, or another patient’s film, is not', () => {
  const spectra = serum({ faults: [null] }).map(({ spectrum }) => spectrum);
  expect(isSameFilm(ATR, spectra.at(-2), spectra.at(-1))).toBe(true);
  expect(isSameFilm(ATR, spectra.at(-1), spectra[0])).toBe(false);
  const others = range(20).map((seed) => serum({ seed, dryOnly: true })[0].spectrum);
  expect(others.filter((other) => isSameFilm(ATR, spectra.at(-1), other)).length).toBe(0);
});
