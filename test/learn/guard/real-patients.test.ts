import { mean, median } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { screenSample } from '../../../src-main/analysis/screening/screen-sample.ts';
import { summariseGuard } from '../../../src-shared/learn/guard/summary.ts';
import { trainJob } from '../../../src-shared/learn/jobs.ts';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { protocolForModel } from '../../../src-shared/quality/model-protocol.ts';
import { asScans, holdOut } from '../../quality/samples.ts';
import { builtIn, sharedCohort } from '../../support/cohorts.ts';
import { blurred, withWater } from '../../support/disturbed.ts';
import { asFileTwo, unguarded } from '../../support/earlier-model.ts';
import { runHere } from '../../support/jobs.ts';
import { sharedIsMissing } from '../../support/shared-data.ts';

const CLOSED = { moreScans: 'no-repeats', held: false, modelWithheld: null };

async function trainedOnTwoThirds(name, recipe) {
  const { training, held } = holdOut(await sharedCohort(name));
  const model = await runHere(trainJob, training, builtIn(recipe));
  const screen = (used, spectra, { shift = 0, control } = {}) => {
    const axis = training.axis.map((x) => x + shift);
    // A shifted file must still cover the model's range.
    const x = Float64Array.of(training.axis[0] - 5, ...axis, training.axis.at(-1) + 5);
    const scans = spectra.flatMap((y) => asScans(x, [Float64Array.of(y[0], ...y, y.at(-1))]));
    const numbered = scans.map((scan, i) => ({ ...scan, id: i + 1, replicate: i + 1, time: i }));
    const protocol = protocolForModel(used, { replicates: spectra.length });
    const { outcome, evidence } = screenSample(protocol, used, numbered, { ...CLOSED, control });
    return { ...outcome, axis: evidence.axis };
  };
  const day = (used, { change = (_, y) => y, shift } = {}) =>
    held.map(({ label, spectra }) => {
      const changed = spectra.map((y) => change(training.axis, y));
      return { label, ...screen(used, changed, { shift }) };
    });
  return { model, stored: parseModel(JSON.stringify(asFileTwo(model, training))), held, screen, day };
}

const calls = (results) => results.filter(({ call }) => call !== null);
const wrong = (results) => calls(results).filter(({ call, label }) => call !== label).length;
const saying = (results, words) => results.filter(({ reasons }) => words.test(reasons.join(' ')));

describe.skipIf(sharedIsMissing)('held-out serum patients, with pls-da', () => {
  let serum, plain;
  beforeAll(async () => {
    serum = await trainedOnTwoThirds('covid-serum-raman-yin', 'pls-da');
    plain = serum.day(serum.model);
  });

  test('a shift of 1 cm⁻¹ is measured, corrected and told of, where it would bring wrong calls', () => {
    expect(wrong(serum.day(unguarded(serum.model), { shift: 1 }))).toBeGreaterThan(wrong(plain) + 10);
    const shifted = serum.day(serum.model, { shift: 1 });
    expect(wrong(shifted)).toBeLessThanOrEqual(wrong(plain) + 2);
    expect(calls(shifted).length).toBeGreaterThan(0.8 * calls(plain).length);
    expect(median(shifted, ({ axis }) => axis?.shift)).toBeCloseTo(1, 0.5);
    expect(saying(calls(shifted), /axis was off by .* corrected/)).toEqual(calls(shifted));
    expect(saying(plain, /corrected/).length).toBeLessThanOrEqual(3);
  });

  test('a model that was stored without a guard keeps its sound patients, and corrects it too', () => {
    expect(serum.day(serum.stored).filter(({ status }) => status === 'unfamiliar').length).toBeLessThanOrEqual(2);
    const shifted = serum.day(serum.stored, { shift: -2 });
    expect(wrong(shifted)).toBeLessThanOrEqual(wrong(plain) + 2);
    expect(calls(shifted).length).toBeGreaterThan(0.7 * calls(plain).length);
  });

  test('much wider bands are declined, with their cause', () => {
    const wide = serum.day(serum.model, { change: blurred(4) });
    expect(wrong(wide)).toBeLessThanOrEqual(wrong(plain));
    expect(saying(wide, /band width.*check the resolution/i).length).toBeGreaterThan(0.8 * wide.length);
  });

  test('the card shows that this model feels a shift of under 1 cm⁻¹, and no gain', () => {
    const tolerated = Object.fromEntries(summariseGuard(serum.model).rows.map((row) => [row.name, row.tolerated]));
    expect(tolerated).toMatchObject({
      'Axis shift': expect.stringMatching(/^0\.\d+ cm⁻¹$/),
      'Overall intensity': expect.stringMatching(/^At least/),
    });
  });

  test('a replicate from another patient holds the sample and is named, unless it is a control', () => {
    const full = serum.held.filter(({ spectra }) => spectra.length === 3);
    const mixtures = full.map(({ spectra }, at) => spectra.with(1, full[(at + 1) % full.length].spectra[0]));
    const results = mixtures.map((spectra) => serum.screen(serum.model, spectra));
    const held = saying(results, /like a different person.*repeat the sample/);
    expect(held.length / results.length).toBeGreaterThanOrEqual(0.75);
    expect(saying(held, /^Replicate 2 /).length / held.length).toBeGreaterThan(0.9);
    for (const result of held) expect(result).toMatchObject({ status: 'invalid', call: null, probabilities: {} });
    expect(mean(plain, ({ status }) => status === 'invalid')).toBeLessThanOrEqual(0.04);

    const control = { replicates: 3, isBlank: false };
    const asControl = serum.screen(serum.model, mixtures[results.indexOf(held[0])], { control });
    expect(asControl.status).not.toBe('invalid');
  });
});

test.skipIf(sharedIsMissing)('a damp film on 800-1300 cm⁻¹ brings no wrong calls', async () => {
  const { model, stored, day } = await trainedOnTwoThirds('covid-saliva-ftir-wood', 'pls-svm');
  const change = withWater(1);
  expect(wrong(day(unguarded(model), { change }))).toBeGreaterThan(wrong(day(model)) + 1);
  for (const used of [model, stored]) {
    const damp = day(used, { change });
    expect(wrong(damp)).toBeLessThanOrEqual(wrong(day(model)));
    expect(saying(damp, /water/i).length).toBeGreaterThan(0);
  }
});
