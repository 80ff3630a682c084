import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { trainJob } from '../../src-shared/learn/jobs.ts';
import { classifySample } from '../../src-shared/learn/screen.ts';
import { toWorkingSpectrum } from '../../src-shared/spectrum/working-units.ts';
import { builtIn, sharedCohort } from '../support/cohorts.ts';
import { runHere } from '../support/jobs.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';

const POLYMERS = [
  'omnic-csv/ftir_pva_without_header.csv',
  'omnic-csv/inulin 4-2.CSV',
  'pe-csv/Cotton - 7.csv',
  'opus/PLA.1',
  'opus/ftir_ps.0',
  'jcamp/jtpolys.jdx',
];

describe.skipIf(sharedIsMissing)('on real spectra', () => {
  test('the saliva model knows held-out patients, errs less among its calls, and finds oils and polymers unfamiliar', async () => {
    const model = await runHere(trainJob, await sharedCohort('covid-saliva-ftir-wood'), builtIn('pls-da'));
    const { familiarRate, calls, balancedAccuracy } = model.report;
    expect(balancedAccuracy).toBeGreaterThan(0.7);
    expect(familiarRate).toBeGreaterThanOrEqual(0.9);
    expect(calls.errorAmongCalls.value).toBeLessThan(calls.forcedError.value);

    const { axis, spectra } = await sharedCohort('olive-oil-atr-ftir-quadram');
    const polymers = POLYMERS.map((file) =>
      toWorkingSpectrum(readSpectra(readFileSync(sharedPath('formats', file))).spectra[0], {
        technique: null,
        unit: 'absorbance',
      }),
    );
    const statuses = [...spectra.map((y) => ({ x: axis, y })), ...polymers].map(
      (spectrum) => classifySample(model, [spectrum]).status,
    );
    expect(new Set(statuses)).toEqual(new Set(['unfamiliar']));
  });
});
