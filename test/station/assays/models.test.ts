import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { PRESET_PROTOCOLS } from '../../../src-shared/quality/protocols.ts';
import { simulateCohort } from '../../../src-shared/simulator/cohort.ts';
import { cohortTable, keepRows } from '../../support/cohorts.ts';
import { scratchFolder } from '../../support/scratch.ts';
import { openStation, setUpBench } from '../../support/station.ts';
import {
  auditActions,
  disguised,
  encode,
  importCohort,
  measure,
  modelsOf,
  trainModel,
} from '../../support/workbench.ts';

const simulate = (patients, seed) => simulateCohort({ protocol: 'saliva-slide', patients, seed, separation: 10 });
const protocol = PRESET_PROTOCOLS['saliva-slide'];
const verification = { instruments: ['Spectrometer'], note: '20 local samples, all called correctly.' };
const newcomers = disguised(simulate(24, 5), 'N');
let arrived = 0;

let desk, call, bench, model, assayFile;

/** The result of a new positive patient, measured into that folder. */
async function screen(folderId, at = desk) {
  const first = 6 * arrived++;
  const cohort = keepRows(newcomers, (_, row) => row >= first && row < first + 3);
  return (await measure(at, folderId, cohort))[0];
}
const isScored = ({ score }) => score !== null;

beforeAll(async () => {
  desk = openStation();
  ({ call } = desk);
  bench = await setUpBench(call);
  const cohortId = await importCohort(call, bench.assayId, { 'c.csv': cohortTable(disguised(simulate(30, 1))) });
  model = await trainModel(call, bench.assayId, cohortId);
});
afterAll(() => desk.close());

describe('the life of a model', () => {
  it('gives no call as a draft, when its targets can still be changed', async () => {
    expect(await screen(bench.folderId)).toMatchObject({ status: 'collected', reasons: [] });
    const targets = { sensitivity: 0.8, specificity: 0.85 };
    await call('models.setTargets', { id: model.id, targets });
    const card = await call('models.card', { id: model.id });
    expect(card.report.calls.targets).toEqual(targets);
    expect(card.sha256).not.toBe(model.sha256);
    expect(card.context).toEqual({
      technique: 'ftir',
      samplingMode: 'transflection',
      specimen: 'saliva',
      instrument: 'Spectrometer',
    });
    expect(desk.station.db.count('SELECT count(*) FROM modelPatients')).toBe(30);
  });

  it('gives calls once approved, and is then frozen', async () => {
    await call('models.approve', { id: model.id });
    expect(await screen(bench.folderId)).toMatchObject({ status: 'called', call: 'positive' });
    const targets = { sensitivity: 0.9, specificity: 0.9 };
    await expect(call('models.setTargets', { id: model.id, targets })).rejects.toThrow('cannot be changed');
    assayFile = await call('assays.export', { id: bench.assayId });
  });

  it('gives none on another instrument until it is verified there', async () => {
    const folder = { ...bench.settings, path: scratchFolder(), instrument: 'Spare' };
    const folderId = await call('folders.add', { folder, takeOldFiles: false });
    const withheld = await screen(folderId);
    expect(withheld).toMatchObject({ status: 'collected', reasons: [expect.stringContaining('not Spare')] });
    expect((await modelsOf(call, bench.assayId))[0].unverified).toMatchObject([{ instrument: 'Spare' }]);
    await call('models.verify', { id: model.id, verification: { ...verification, instruments: ['spare'] } });
    expect(isScored(await screen(folderId))).toBe(true);
  });

  it('gives none once the assay takes another specimen', async () => {
    const save = (changes) =>
      call('assays.save', { id: bench.assayId, name: 'S', protocol: { ...protocol, ...changes } });
    await save({ specimen: 'sputum' });
    expect((await screen(bench.folderId)).reasons[0]).toContain('on saliva, not sputum');
    await save({});
  });

  it('gives none once retired, and its earlier results stand', async () => {
    const earlier = await screen(bench.folderId);
    await call('models.retire', { id: model.id, reason: 'Drift.' });
    expect((await screen(bench.folderId)).status).toBe('collected');
    expect(await call('samples.get', { id: earlier.id })).toMatchObject({ score: earlier.score ?? NaN });
    const { history } = await call('models.card', { id: model.id });
    expect(history.map(({ event }) => event)).toEqual(['approved', 'verified', 'retired']);
    expect(auditActions(desk.station).filter((action) => action.startsWith('model.'))).toEqual(
      ['added', 'retargeted', 'approved', 'verified', 'retired'].map((event) => `model.${event}`),
    );
    expect(await call('records.verify')).toMatchObject({ ok: true });
  });
});

describe('a model from elsewhere', () => {
  it('arrives with its assay as a draft, and needs verifying even on an instrument of the same name', async () => {
    const other = openStation();
    const assayId = await other.call('assays.import', { bytes: assayFile });
    const [arrival] = await modelsOf(other.call, assayId);
    expect(arrival).toMatchObject({ state: 'draft', sha256: (await modelsOf(call, bench.assayId))[0].sha256 });
    const folder = { ...bench.settings, assayId, path: scratchFolder() };
    const folderId = await other.call('folders.add', { folder, takeOldFiles: false });
    await other.call('models.approve', { id: arrival.id });
    expect((await screen(folderId, other)).reasons[0]).toContain('another station');
    await other.call('models.verify', { id: arrival.id, verification });
    expect(isScored(await screen(folderId, other))).toBe(true);

    await other.call('assays.import', { bytes: assayFile });
    expect((await other.call('settings.get')).assays.map(({ name }) => name)).toEqual([
      'saliva-slide',
      'saliva-slide (2)',
    ]);
    await expect(other.call('assays.import', { bytes: assayFile.slice(0, 5000) })).rejects.toThrow('cut short');
    other.close();
  });

  it('is refused by an assay that cannot supply its technique or range', async () => {
    const bytes = encode(JSON.parse(new TextDecoder().decode(assayFile)).models[0]);
    const load = async (name, protocol) =>
      call('models.load', { assayId: await call('assays.save', { name, protocol }), bytes });
    await expect(load('Raman', PRESET_PROTOCOLS['raman-serum'])).rejects.toThrow('for FTIR spectra');
    await expect(load('Narrow', { ...protocol, range: [1000, 4000] })).rejects.toThrow('only 1000 to 4000');
  });

  it('never screens a real sample if it is simulated, whatever is verified', async () => {
    const { models } = JSON.parse(new TextDecoder().decode(assayFile));
    const simulated = JSON.stringify({ ...JSON.parse(models[0]), simulated: true });
    const { folderId } = await setUpBench(call, { model: simulated, folder: { instrument: 'Third' } });
    expect((await screen(folderId)).reasons[0]).toContain('simulated data');
  });
});
