import { randomNormal } from 'd3-random';
import { seededRandom } from '../../src-shared/random.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { disguised } from './workbench.ts';

export const PROTEIN = { name: 'Total protein', unit: 'g/L', referenceRange: { low: 20, high: 80 } };
export const QUICK_REGRESSION = {
  name: 'quick',
  steps: [{ type: 'despike' }, { type: 'resample', step: 8 }],
  classifier: { type: 'pls-r' },
};

export const sera = (patients, seed, prefix) =>
  disguised(simulateCohort({ protocol: 'raman-serum', patients, seed, panel: true, analyte: 'protein' }), prefix);

/** With its bands 3 cm-1 higher, a response that falls by half along the axis, and noise of its own. */
export function onSecondInstrument(cohort) {
  const { axis } = cohort;
  const noise = randomNormal.source(seededRandom(1))(1, 0.002);
  const positions = axis.map((x) => Math.max(axis[0], x - 3));
  const spectra = cohort.spectra.map((y) =>
    interpolate({ x: axis, y }, positions).map((value, i) => value * (1.2 - (0.6 * i) / axis.length) * noise()),
  );
  return { ...cohort, spectra };
}
