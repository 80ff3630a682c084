import { randomUUID } from 'node:crypto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { PRESET_PROTOCOLS } from '../../../src-shared/quality/protocols.ts';
import { cohortTable, keepRows } from '../../support/cohorts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { onSecondInstrument, PROTEIN, QUICK_REGRESSION, sera } from '../../support/second-instrument.ts';
import { openStation } from '../../support/station.ts';
import { encode, filesOf, finishQueue, importCohort, measure, modelsOf, trainModel } from '../../support/workbench.ts';

const cohort = sera(30, 1);
let desk, call, assayId, first, second, model, picked;

const addFolder = (instrument) => {
  const folder = { path: scratchFolder(), assayId, instrument, unit: 'counts', pattern: '{patient}_{replicate}' };
  return call('folders.add', { folder, takeOldFiles: true });
};
const standardsOf = (patients) => onSecondInstrument(keepRows(cohort, ({ patient }) => patients.includes(patient)));
/** As the operator measures them: under the IDs that the dialog shows. */
async function measureStandards(folderId, instrument, spectra) {
  const rows = spectra.rows.map((row) => ({ ...row, patient: `XFER-${row.patient}` }));
  const files = Object.entries(filesOf({ ...spectra, rows })).map(([path, text]) => ({
    path,
    modifiedAt: Date.now(),
    bytes: encode(text),
  }));
  await call('files.import', { folderId, files });
  await desk.station.screening.screened();
  return call('transfer.measured', { modelId: model.id, instrument });
}
const latestResult = async ({ id }) => (await call('samples.get', { id })).results[0];

async function uploaded(spectra) {
  const [upload, bytes] = [randomUUID(), encode(cohortTable(spectra))];
  await call('cohorts.upload', { upload, pieces: [{ path: 'standards.csv', bytes }] });
  return { upload, size: bytes.length };
}

async function move(instrument, standards) {
  await call('transfer.start', { modelId: model.id, instrument, standards });
  expect(await finishQueue(call)).toEqual([]);
  return (await modelsOf(call, assayId))[0];
}

beforeAll(async () => {
  desk = openStation();
  ({ call } = desk);
  assayId = await call('assays.save', {
    name: 'Protein',
    protocol: PRESET_PROTOCOLS['raman-serum'],
    quantity: PROTEIN,
  });
  [first, second] = [await addFolder('Spectrometer'), await addFolder('Second')];
  const cohortId = await importCohort(call, assayId, { 'sera.csv': cohortTable(cohort, 'Total protein') });
  model = await trainModel(call, assayId, cohortId, QUICK_REGRESSION);
  await call('models.approve', { id: model.id });
  const standards = await call('transfer.standards', { modelId: model.id });
  picked = standards.filter(({ isSpare }) => !isSpare).map(({ patient }) => patient);
});
afterAll(() => desk.close());

it('refuses too few standards, and those under unknown IDs, naming their rows', async () => {
  const start = async (spectra) =>
    call('transfer.start', { modelId: model.id, instrument: 'Second', standards: await uploaded(spectra) });
  await expect(start(standardsOf(picked.slice(0, 3)))).rejects.toThrow(/Too few standards.*there are 3.*row 2/);
  const all = standardsOf(picked);
  const rows = all.rows.with(0, { ...all.rows[0], patient: 'Stranger' });
  await expect(start({ ...all, rows })).rejects.toThrow('Stranger (row 2)');
  expect(await call('cohorts.list', { assayId })).toHaveLength(1);
});

it('gives values on a second instrument once moved there, while the first keeps its model', async () => {
  await call('worklist.import', { bytes: encode(`patient\n${picked[0]}`) });
  const measured = await measureStandards(second, 'Second', standardsOf(picked));
  expect(measured.map(({ id }) => id).toSorted()).toEqual(picked.map((id) => `XFER-${id}`).toSorted());
  // They are no patient's new sample, and no control's run.
  expect(await call('worklist.get')).toMatchObject({ total: 1, toDo: 1 });
  await call('worklist.clear');
  expect((await call('patients.search', { text: '' })).patients).toEqual([]);
  expect((await call('review.list', { show: 'all' })).rows).toEqual([]);
  for (const { id: benchId } of await call('bench.list')) {
    const { runs, controls } = await call('controls.list', { benchId });
    expect([runs, controls.filter(({ code }) => code.startsWith('XFER'))]).toEqual([[], []]);
  }
  const moved = await move('Second', { sampleIds: measured.map(({ sampleId }) => sampleId) });
  expect(moved).toMatchObject({ state: 'draft', instruments: ['Second'], verdict: { title: 'Moved' } });
  expect(moved.figures.r2).toBeLessThanOrEqual(model.figures.r2 + 1e-12);
  await call('models.approve', { id: moved.id });
  expect(await modelsOf(call, assayId)).toMatchObject([
    { state: 'approved', instruments: ['Second'] },
    { state: 'approved', instruments: ['Spectrometer'] },
  ]);

  for (const [folder, fresh, { version }] of [
    [first, sera(4, 2, 'A'), model],
    [second, onSecondInstrument(sera(4, 3, 'B')), moved],
  ]) {
    for (const sample of await measure(desk, folder, fresh)) {
      const result = await latestResult(sample);
      const truth = Number(fresh.rows.find(({ patient }) => patient === sample.patient).label);
      expect(result).toMatchObject({ status: 'measured', model: { version } });
      expect(Math.abs(result.amount.value - truth)).toBeLessThan(4 * moved.transfer.expected);
    }
  }
  const { body } = await call('reports.make', { request: { kind: 'model-card', modelId: moved.id } });
  expect(body).toMatch(/as expected after the transfer[^]*8 standards, each left out in turn/);
  expect(await call('cohorts.list', { assayId })).toHaveLength(1);
});

it('needs an override where the standards were mixed up', async () => {
  const all = standardsOf(picked);
  const next = (patient) => picked[(picked.indexOf(patient) + 1) % picked.length];
  const rows = all.rows.map((row) => ({ ...row, patient: next(row.patient) }));
  const moved = await move('Second', await uploaded({ ...all, rows }));
  expect(moved.transfer.isGoodEnough).toBe(false);
  await expect(call('models.approve', { id: moved.id })).rejects.toThrow('recorded reason');
});

it('keeps within the assay’s range where the other instrument measures further, with its bands shifted', async () => {
  const own = standardsOf(picked);
  const further = { ...own, axis: own.axis.map((x) => x + 4) };
  const moved = await move('Second', await uploaded(further));
  expect(moved.transfer.shift).toBeCloseTo(7, 0);
  expect(moved.range[1]).toBeLessThanOrEqual(PRESET_PROTOCOLS['raman-serum'].range[1]);
});

it('replaces the model of an instrument that was serviced', async () => {
  const others = [...new Set(cohort.rows.map(({ patient }) => patient))].filter((id) => !picked.includes(id));
  const sampleIds = (await measureStandards(first, 'Spectrometer', standardsOf(others.slice(0, 8)))).map(
    ({ sampleId }) => sampleId,
  );
  // The model that is to be replaced does not judge them.
  for (const id of sampleIds) expect(await latestResult({ id })).toMatchObject({ status: 'collected', amount: null });
  const moved = await move('Spectrometer', { sampleIds });
  await call('models.approve', { id: moved.id });
  const approved = (await modelsOf(call, assayId)).filter(({ state }) => state === 'approved');
  expect(approved.map(({ version, instruments }) => [version, instruments])).toEqual([
    [moved.version, ['Spectrometer']],
    [2, ['Second']],
  ]);
});

it('takes a standard that was measured under the patient’s own ID, once its scans are reassigned', async () => {
  const [spare] = (await call('transfer.standards', { modelId: model.id })).filter(({ isSpare }) => isSpare);
  const [{ id }] = await measure(desk, second, standardsOf([spare.patient]));
  const ids = (await call('samples.get', { id })).scans.map((scan) => scan.id);
  await call('scans.reassign', { ids, patient: `XFER-${spare.patient}`, reason: 'It is a standard' });
  await desk.station.screening.screened();
  const measured = await call('transfer.measured', { modelId: model.id, instrument: 'Second' });
  expect(measured).toContainEqual(expect.objectContaining({ id: `XFER-${spare.patient}`, sound: true }));
  expect((await call('patients.search', { text: spare.patient })).patients).toEqual([]);
});
