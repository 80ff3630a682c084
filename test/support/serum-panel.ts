import { train } from '../../src-main/analysis/training/training.ts';
import { PLS_DA } from '../../src-shared/learn/recipes/papers.ts';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { ANALYTES } from '../../src-shared/simulator/chemistry.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';

const REGRESSION = {
  name: 'pls-r',
  steps: [{ type: 'savitzky-golay', window: 11, derivative: 1 }, { type: 'snv' }],
  classifier: { type: 'pls-r' },
};
const models = new Map();

/** The file of a model of an analyte in ATR serum or, with none, of the class. It is unmarked, since nothing simulated is sent. */
export function serumModel(analyte) {
  if (!models.has(analyte)) {
    const simulation = { protocol: 'atr-serum', patients: 30, seed: 1, separation: 8, panel: true, analyte };
    const cohort = { ...simulateCohort(simulation), simulated: false };
    const trained = analyte
      ? train(cohort, REGRESSION, { threads: 1 })
      : train(cohort, PLS_DA, { positive: 'positive', threads: 1 });
    models.set(analyte, trained.then(JSON.stringify));
  }
  return models.get(analyte);
}

/** Saves an analyte's assay, as a new one unless `id` is given, and approves its model. */
export async function setUpAnalyte(call, analyte, { id, panelId } = {}) {
  const quantity = ANALYTES[analyte];
  const protocol = PRESET_PROTOCOLS['atr-serum'];
  const assayId = await call('assays.save', { id, name: quantity.name, protocol, quantity });
  if (panelId) await call('assays.setPanel', { id: assayId, panelId });
  const model = await call('models.load', { assayId, bytes: new TextEncoder().encode(await serumModel(analyte)) });
  const verification = { instruments: ['Spectrometer'], note: 'For a test.' };
  await call('models.approve', { id: model.id, override: 'For a test.', verification });
  return assayId;
}
