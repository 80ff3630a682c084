import { randomUUID } from 'node:crypto';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { until } from './station.ts';

export const encode = (text) => new TextEncoder().encode(text);

export const QUICK_RECIPE = {
  name: 'quick',
  steps: [{ type: 'range', ranges: [[900, 1800]] }, { type: 'snv' }],
  classifier: { type: 'pls-da', components: 3 },
};

/** A simulated cohort that passes for a real one. */
export function disguised(cohort, prefix = 'P') {
  const rename = (id) => id.replace('SIM-', prefix);
  const rows = cohort.rows.map((row) => ({ ...row, patient: rename(row.patient), sample: rename(row.sample) }));
  return { ...cohort, rows, simulated: false };
}

/** One instrument file for each spectrum of a cohort, by name. */
export function filesOf({ axis, spectra, rows }) {
  return Object.fromEntries(
    rows.map(({ patient, replicate }, row) => [
      `${patient}_${replicate}.csv`,
      writeSpectrum({ x: axis, y: spectra[row] }, { format: 'omnic-csv', unit: 'absorbance' }),
    ]),
  );
}

/** `files` are texts by path. Each is sent in two pieces, as a large one would be. */
export async function importCohort(call, assayId, files, options = {}) {
  const upload = randomUUID();
  let size = 0;
  for (const [path, text] of Object.entries(files)) {
    const bytes = encode(text);
    size += bytes.length;
    for (const piece of [bytes.slice(0, 11), bytes.slice(11)]) {
      await call('cohorts.upload', { upload, pieces: [{ path, bytes: piece }] });
    }
  }
  return call('cohorts.import', { assayId, name: upload, upload, size, instrument: 'Spectrometer', ...options });
}

export async function finishQueue(call) {
  await until(async () => (await call('training.queue')).every(({ state }) => state !== 'queued'), 60_000);
  return call('training.queue');
}

export const modelsOf = async (call, assayId) =>
  (await call('settings.get')).assays.find(({ id }) => id === assayId).models;

export async function trainModel(call, assayId, cohortId, recipe = QUICK_RECIPE) {
  await call('training.start', { cohortId, recipes: [recipe] });
  const [failed] = await finishQueue(call);
  if (failed) throw new Error(failed.failure);
  return (await modelsOf(call, assayId))[0];
}

/** Imports a cohort's spectra as scans, and answers each patient's latest sample once it has been screened. */
export async function measure({ call, station }, folderId, cohort) {
  const files = Object.entries(filesOf(cohort)).map(([path, text]) => ({
    path,
    modifiedAt: Date.now(),
    bytes: encode(text),
  }));
  await call('files.import', { folderId, files });
  await station.screening.screened();
  const { patients } = await call('patients.search', { text: '' });
  const ids = [...new Set(cohort.rows.map(({ patient }) => patient))];
  return ids.map((id) => patients.find(({ patient }) => patient === id).latest);
}

export const auditActions = (station) => station.db.column('SELECT action FROM audit');
