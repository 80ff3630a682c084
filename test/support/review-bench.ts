import { MANAGER } from './accounts.ts';
import { exported, openBench } from './bench.ts';
import { asSeen, release, specimen } from './review.ts';
import { salivaModel } from './saliva-model.ts';

/** A bench with an approved model, whose samples are imported at whatever time a test needs. */
export async function openReviewBench({ real = false, ...options } = {}) {
  const bench = await openBench({ model: await salivaModel({ simulated: !real }), ...options });
  let seed = 1000;
  let clock = new Date().setHours(0, 10, 0, 0) - 2 * 24 * 3_600_000;

  /** Marked as simulated by its title, whatever its ID, unless the bench is `real`. Each is measured a minute after the last. */
  bench.measure = async (code, kind, { at = clock + 60_000, ...simulated } = {}) => {
    clock = at;
    const files = specimen(kind, seed++, simulated).map((spectrum, i) => ({
      path: `${code}_${i + 1}.jdx`,
      modifiedAt: at + i,
      bytes: Buffer.from(exported(spectrum, { format: 'jcamp', title: real ? 'serum' : 'simulated' })),
    }));
    await bench.call('files.import', { folderId: bench.folderId, files });
    await bench.station.screening.screened();
  };
  bench.approve = async (model) => {
    const { id } = await bench.call('models.load', { assayId: bench.assayId, bytes: Buffer.from(model) });
    await bench.call('models.approve', {
      id,
      override: 'For a test.',
      verification: { instruments: ['Spectrometer'], note: 'For a test.' },
    });
  };
  bench.later = (hours) => (clock += hours * 3_600_000);
  bench.passControls = async () => {
    await bench.measure('QC-POS', 'positive-control');
    await bench.measure('QC-NEG', 'negative-control');
  };
  bench.rows = async (batch = {}) => {
    await bench.station.screening.screened();
    return (await bench.call('review.list', { show: 'all', ...batch })).rows;
  };
  bench.row = async (patient) => (await bench.rows()).find((row) => row.patient === patient);
  bench.detail = async (patient) => bench.call('samples.get', { id: (await bench.row(patient)).id });
  bench.scanIds = async (patient) => (await bench.detail(patient)).scans.map(({ id }) => id);
  bench.release = async (patient, comment = '') => {
    const row = await bench.row(patient);
    await release(bench.call, [row], { comment, override: { reason: 'For a test.', holds: row.controlHolds } });
  };
  bench.reject = async (patient) =>
    bench.call('review.reject', {
      samples: [asSeen(await bench.row(patient))],
      password: MANAGER.password,
      reason: 'Wrong tube',
    });
  bench.askRepeat = async (patient) =>
    bench.call('review.repeat', { samples: [asSeen(await bench.row(patient))], reason: 'Second aliquot' });
  bench.reassign = (ids, patient, more = {}) =>
    bench.call('scans.reassign', { ids, patient, reason: 'Wrong tube', ...more });
  /** Each row of Review as its patient, call or status, and state. */
  bench.states = async () =>
    (await bench.rows()).map((row) => `${row.patient} ${row.call ?? row.status} ${row.review}`).sort();
  bench.report = async (patient) =>
    (await bench.call('reports.make', { request: { kind: 'patient', sampleIds: [(await bench.row(patient)).id] } }))
      .body;
  bench.runs = async () => (await bench.call('controls.list', { benchId: bench.benchId })).runs.toReversed();
  return bench;
}
