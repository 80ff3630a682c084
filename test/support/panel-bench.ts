import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { openReviewBench } from './review-bench.ts';

/** A review bench whose assay leads a panel. */
export async function openPanelBench(options) {
  const bench = await openReviewBench(options);
  bench.load = async (assayId, model) => (await bench.call('models.load', { assayId, bytes: Buffer.from(model) })).id;
  bench.approveFor = async (assayId, model) => {
    const id = await bench.load(assayId, model);
    const verification = { instruments: ['Spectrometer'], note: 'For a test.' };
    await bench.call('models.approve', { id, override: 'For a test.', verification });
    return id;
  };
  bench.join = async (name, model) => {
    const id = await bench.call('assays.save', { name, protocol: PRESET_PROTOCOLS['saliva-slide'] });
    if (model) await bench.approveFor(id, model);
    await bench.call('assays.setPanel', { id, panelId: bench.assayId });
    return id;
  };
  /** Each test of a patient's sample as its call or status, and its state. */
  bench.tests = async (patient) =>
    (await bench.row(patient)).tests.map(({ call, status, review }) => `${call ?? status} ${review}`);
  return bench;
}
