import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src-main/station/intake/examine.ts';
import { fitAxisTemplate } from '../../src-shared/quality/axis-shift.ts';
import { chanceFrom } from '../../src-shared/simulator/chance.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { simulateStandard } from '../../src-shared/simulator/standard.ts';
import { covers, resample } from '../../src-shared/spectrum/resample.ts';
import { correctionFor } from '../../src-shared/standards/axis-correction.ts';
import { correctScans, onMeasuredPoints, withMoveUndone } from '../../src-shared/standards/correct-scans.ts';
import { judgeChecks } from '../../src-shared/standards/judge-checks.ts';
import { measureStandard } from '../../src-shared/standards/measure-standard.ts';
import { materialNamedBy } from '../../src-shared/standards/standards.ts';
import { sharedCohort } from '../support/cohorts.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';

function read(path, technique = 'raman') {
  const file = readFileSync(sharedPath(path));
  // This one heads its Raman shifts "Pixel", for which Amide refuses it.
  const bytes = path.includes('wasatch') ? Buffer.from(String(file).replace('Pixel', 'Raman shift')) : file;
  const unit = technique === 'raman' ? 'counts' : 'absorbance';
  return examine(bytes, bytes.length, { unit, technique }).findings[0].acquisition.spectrum;
}

const relabelled = ({ x, y }, move) => ({ x: x.map((position) => position + move(position)), y });

/** A check a day, each with the manager's decision if one is given. */
const judged = (...days) =>
  judgeChecks(
    days.map((day, id) => ({
      ...measureStandard(day.spectrum ?? day, 'raman'),
      ...{ id, time: day.time ?? 10 * id, lastScanId: 0, simulated: false },
      decision: day.decision ? { decision: day.decision } : null,
    })),
  );
const verdicts = (...days) => judged(...days).map(({ verdict }) => verdict);
const RANGE = [400, 1800];
const moveOn = (checks, startedAt, axisAt) => correctionFor(checks, { startedAt, firstScanId: 1 }, axisAt, RANGE)?.by;
const near = (...values) => values.map((value) => expect.closeTo(value, 0.7));
const day = (seed, shift) => simulateStandard('raman-serum', seed, shift);

describe.skipIf(sharedIsMissing)('real standards', () => {
  const STANDARDS = 'reference-spectra/standards/';

  // Polystyrene's Raman positions are those of SOURCE.md there, found by a parabola. The rest are the published ones.
  test.each([
    [`${STANDARDS}polystyrene-zolix-785.txt`, 'polystyrene', 997.5, 0.3],
    [`${STANDARDS}polystyrene-renishaw-532.txt`, 'polystyrene', 1001.5, 0.3],
    [`${STANDARDS}polystyrene-witec-532.txt`, 'polystyrene', 1005.5, 0.3],
    ['formats/raman-text/PST10_iR532_Probe_100_3000msx7.txt', 'polystyrene', 1001.4, 0.3],
    ['formats/raman-text/PST10_iR785_OP01_8000msx8.txt', 'polystyrene', 1005.4, 0.3],
    [`${STANDARDS}acetonitrile-renishaw.txt`, 'acetonitrile', 2253.7, 1.5],
    [`${STANDARDS}acetonitrile-wasatch-532.csv`, 'acetonitrile', 2253.7, 6],
    ['formats/omnic-spa/cylohex.spa', 'cyclohexane', 801.3, 1.5],
    ['formats/raman-text/532nm-191216-Si_200mu.txt', 'silicon', 520.7, 3],
    ['formats/omnic-spa/absorb.spa', 'polystyrene-film', 1601.2, 0.2],
    ['formats/spc/Ft-ir.spc', 'polystyrene-film', 1601.2, 0.2],
    ['formats/opus/ftir_ps.0', 'polystyrene-atr', 1601, 0.2],
  ])('%s is %s, with a band at %f', (path, standard, position, within) => {
    const technique = standard.includes('-') ? 'ftir' : 'raman';
    const measured = measureStandard(read(path, technique), technique);
    expect(measured).toMatchObject({ standard, fault: null });
    expect(Math.min(...measured.bands.map((band) => Math.abs(band.position - position)))).toBeLessThan(within);
  });

  test('calcite, graphene and patients’ serum, which shares four bands with polystyrene, are no standard', async () => {
    const { axis, spectra } = await sharedCohort('covid-serum-raman-yin');
    const others = [
      read('formats/wdf/nCal_Qontor785_z005H12_100_1x3s.wdf'),
      read('formats/wdf/sp.wdf'),
      ...spectra.filter((_, row) => row % 5 === 0).map((y) => ({ x: axis, y })),
    ];
    expect(others.filter((spectrum) => measureStandard(spectrum, 'raman'))).toEqual([]);
  });

  test('a shift and a stretch are found, and another instrument’s file is not taken for drift', () => {
    const own = read(`${STANDARDS}polystyrene-renishaw-532.txt`);
    const stretched = relabelled(own, (position) => 0.5 + 0.001 * (position - 400));
    expect(moveOn(judged(own, stretched), 10, 0)).toEqual(near(0.5, 1.9));
    expect(verdicts(own, read(`${STANDARDS}polystyrene-witec-532.txt`))).toEqual(['passed', 'failed']);
    expect(verdicts(own, read('formats/raman-text/PST10_iR532_Probe_100_3000msx7.txt'))[1]).not.toBe('passed');
  });

  test('a clipped or noisy spectrum is not usable', () => {
    const { x, y } = read(`${STANDARDS}polystyrene-renishaw-532.txt`);
    const chance = chanceFrom(1);
    const faultOf = (values) => measureStandard({ x, y: values }, 'raman').fault;
    expect(faultOf(y.map((value) => Math.min(value, 24_000)))).toMatch('saturated');
    expect(faultOf(y.map((value) => value + 700 * chance.normal()))).toMatch('noisy');
  });
});

test('a jump corrects nothing until it is accepted, and then the model’s axis is still the target', () => {
  const days = [day(1, 2), day(2, 2.7), day(3, 3.5), day(4, 8), day(5, 8)];
  expect(verdicts(...days)).toEqual(['passed', 'passed', 'warning', 'failed', 'failed']);
  expect(moveOn(judged(...days), 99, 0)).toEqual(near(1.5, 1.5));

  const accepted = days.with(3, { spectrum: days[3], decision: 'accepted' });
  expect(verdicts(...accepted).slice(3)).toEqual(['accepted', 'passed']);
  expect(moveOn(judged(...accepted), 99, 0)).toEqual(near(6, 6));
  // A model trained since then expects the instrument as it now is, though that is 8 from the published value.
  expect(moveOn(judged(...accepted), 99, 35)).toEqual([0, 0]);
  expect(moveOn(judged(...accepted), 5, 35)).toEqual(near(-6, -6));
  expect(moveOn(judged(...accepted), -1, 35)).toBeUndefined();
});

test('a standard that was measured once, just before the model came, does not displace the daily one', () => {
  const checks = judged(day(1, 0), day(2, 0), day(3, 2));
  expect(moveOn(checks.with(1, { ...checks[1], series: 'another' }), 99, 15)).toEqual(near(2, 2));
});

test('a first check far from the published value, a bent axis and an old file correct nothing', () => {
  expect(verdicts(day(1, 12))).toEqual(['failed']);
  const bent = relabelled(day(2, 0), (position) => 2.5 * ((position - 1000) / 500) ** 2);
  expect(judged(day(1, 0), bent)[1]).toMatchObject({ verdict: 'failed', counts: false });
  expect(moveOn(judged(day(1, 0), day(2, 0), { spectrum: day(3, 2), time: 5 }), 99, 0)).toEqual([0, 0]);
});

test('a corrected spectrum keeps its readings, and still covers what was acquired', () => {
  const spectrum = day(1, 6);
  const corrected = withMoveUndone(spectrum, { range: RANGE, by: [6, 6] });
  expect(corrected.y.subarray(0, spectrum.y.length)).toEqual(spectrum.y);
  expect(covers(corrected, [spectrum.x[0], spectrum.x.at(-1)])).toBe(true);
  expect(measureStandard(corrected, 'raman').bands[0].position).toBeCloseTo(1001.4, 0.7);
});

test('the model gets a corrected band at its full height, though it was moved by half a step', () => {
  const move = { range: RANGE, by: [0.4, 1.8] };
  const x = Float64Array.from({ length: 701 }, (_, i) => 400 + 2 * i);
  const band = (centre) => ({ x, y: x.map((position) => Math.exp(-(((position - centre) / 6) ** 2))) });
  const corrected = onMeasuredPoints(withMoveUndone(band(1001), move), move);
  // Straight lines lose 2.7% at its top.
  expect([...resample(corrected, x)]).toEqual([...band(1000).y].map((value) => expect.closeTo(value, 2)));
});

test('a correction that would move a sample away from the model’s axis is withheld', () => {
  const scansOf = (seed, shift) => simulateSample({ protocol: 'raman-serum', seed, shift });
  const cohort = [1, 2, 3, 4, 5, 6].flatMap((seed) => scansOf(seed, 0).map(({ spectrum }) => spectrum));
  const template = fitAxisTemplate(cohort, RANGE);
  const isWithheld = (shift) =>
    correctScans(scansOf(7, shift), { range: RANGE, by: [2, 2] }, template).recorded.isWithheld;
  expect([2, 3, 0, -1].map(isWithheld)).toEqual([false, false, true, true]);
});

test.each([
  ['polystyrene-witec-532.txt', 'Polystyrene'],
  ['SIM-POLYSTYRENE_1', 'Polystyrene'],
  ['Silicon2', 'Silicon'],
  ['Silicone_1.csv', null],
  ['P17 in polystyrene.csv', null],
])('%s names %s', (name, material) => expect(materialNamedBy(name)).toBe(material));
