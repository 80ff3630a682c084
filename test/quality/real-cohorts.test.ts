import { describe, expect, test } from 'vitest';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { despike } from '../../src-shared/quality/despike.ts';
import { protocolForModel } from '../../src-shared/quality/model-protocol.ts';
import { chanceFrom } from '../../src-shared/simulator/chance.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { readReference } from '../simulator/references.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';
import { asScans, holdOut, modelFacts, onceClosed, RAMAN, SLIDE } from './samples.ts';

const studies = new Map();
async function study(name) {
  if (!studies.has(name)) {
    const cohort = await loadCohort(sharedPath('cohorts', name, 'spectra.csv'), {});
    const { training, held } = holdOut(cohort);
    const usual = Math.round(held.flatMap(({ spectra }) => spectra).length / held.length);
    const model = modelFacts(training, usual);
    const assess = (protocol, change = (y) => y) =>
      held.map(({ spectra }) => onceClosed(protocol, asScans(cohort.axis, spectra.map(change))));
    studies.set(name, { cohort, model, assess });
  }
  return studies.get(name);
}
const [SALIVA, SERUM, MILAN] = ['covid-saliva-ftir-wood', 'covid-serum-raman-yin', 'covid-saliva-raman-milan'];
const verdicts = (all) => [...new Set(all.map(({ verdict }) => verdict))];

describe.skipIf(sharedIsMissing)('real cohorts', () => {
  test.each([SALIVA, SERUM, MILAN, 'tablets-nir-dyrby', 'olive-oil-atr-ftir-quadram'])(
    'held-out patients of %s pass the limits of a model from its bare table',
    async (name) => {
      const { model, assess } = await study(name);
      expect(verdicts(assess(protocolForModel(model)))).toEqual(['sound']);
    },
  );

  test.each([
    [SALIVA, { ...SLIDE, range: [800, 1300] }],
    [SERUM, RAMAN],
  ])('%s passes its preset', async (name, protocol) => {
    expect(verdicts((await study(name)).assess(protocol))).toEqual(['sound']);
  });

  test.each([SALIVA, SERUM])('a flat, noisy or clipped copy of %s is invalid', async (name) => {
    const { model, assess } = await study(name);
    const { normal } = chanceFrom(1);
    const clip = (y) => {
      const ceiling = 0.7 * Math.max(...y) + 0.3 * Math.min(...y);
      return y.map((value) => Math.min(value, ceiling));
    };
    for (const spoil of [(y) => y.map(() => 0.2), (y) => y.map((value) => value + 0.1 * normal()), clip]) {
      expect(verdicts(assess(protocolForModel(model), spoil))).toEqual(['invalid']);
    }
  });

  test('a curved baseline is not taken for a dirty background in olive oil, whose sound spectra dip', async () => {
    const { model, assess } = await study('olive-oil-atr-ftir-quadram');
    const curved = (y) => y.map((value, i) => value + 0.1 * Math.max(...y) * ((2 * i) / y.length - 1) ** 2);
    expect(verdicts(assess(protocolForModel(model), curved))).toEqual(['sound']);
  });

  test('a shift of 15 cm-1 is named in nine of ten saliva samples, though no band of theirs is sharp', async () => {
    const { cohort, model, assess } = await study(SALIVA);
    const shifted = cohort.axis.map((position) => position - 15);
    const all = assess(protocolForModel(model), (y) => interpolate({ x: cohort.axis, y }, shifted));
    expect(all.filter(({ reasons }) => /axis/.test(reasons.join())).length / all.length).toBeGreaterThan(0.9);
  });

  test('the tube with only saline in it is a blank', async () => {
    const { x, y } = readReference('raman-tube-with-saline-yin-mean');
    for (const protocol of [RAMAN, protocolForModel((await study(SERUM)).model)]) {
      expect(onceClosed(protocol, asScans(x, [y])).reasons[0]).toMatch(/blank/);
    }
  });

  test('exactly the 107 spectra of the Milan cohort that reach 64500 are saturated', async () => {
    const { cohort, model } = await study(MILAN);
    const brightest = cohort.spectra.filter((y) => Math.max(...y) > 55_000);
    const protocol = protocolForModel(model);
    const flagged = brightest.filter((y) =>
      /saturated/.test(onceClosed(protocol, asScans(cohort.axis, [y])).reasons[0]),
    );
    expect(flagged.map((y) => Math.max(...y))).toEqual(Array(107).fill(64_500));
  });

  test('despiking changes none of the serum spectra, and takes out a spike added to each', async () => {
    const { axis: x, spectra } = (await study(SERUM)).cohort;
    expect(spectra.filter((y) => despike({ x, y }).spikes > 0)).toEqual([]);
    const missed = spectra.filter((y, row) => {
      const place = 10 + ((row * 7) % 880);
      return despike({ x, y: y.with(place, y[place] + 0.5) }).spectrum.y[place] - y[place] > 0.1;
    });
    expect(missed.length).toBe(0);
  });
});
