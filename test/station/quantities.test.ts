import { parse } from 'csv-parse/sync';
import { deviation, mean } from 'd3-array';
import { Message } from 'node-hl7-client';
import { expect, test } from 'vitest';
import { recomputeResults } from '../../src-main/station/verify/recompute.ts';
import { checkRecords } from '../../src-main/store/verify/check-records.ts';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { ANALYTES } from '../../src-shared/simulator/chemistry.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { scanName } from '../../src-shared/simulator/session.ts';
import { MANAGER } from '../support/accounts.ts';
import { exported, openBench } from '../support/bench.ts';
import { asSeen, release, releaseAll } from '../support/review.ts';
import { scratchFolder } from '../support/scratch.ts';
import { serumModel, setUpAnalyte } from '../support/serum-panel.ts';
import { openStation } from '../support/station.ts';

const protocol = PRESET_PROTOCOLS['atr-serum'];
const LAST_SCANS = 3;

/** Glucose leads the panel, and total protein is its member. */
async function openPanel() {
  const bench = await openBench({ preset: 'atr-serum' });
  const { call, station, benchId, assayId } = bench;
  await setUpAnalyte(call, 'glucose', { id: assayId });
  bench.proteinId = await setUpAnalyte(call, 'protein', { panelId: assayId });
  await call('outbox.configure', { folder: scratchFolder() });
  let [seed, clock] = [100, new Date().setHours(0, 10, 0, 0) - 24 * 3_600_000];

  bench.measure = async (code, glucose, protein = 70) => {
    const isControl = code.startsWith('QC');
    const options = { kind: isControl ? 'negative-control' : 'negative', faults: Array(isControl ? 1 : 3).fill(null) };
    const chemistry = { glucose, protein };
    const scans = simulateSample({ protocol: 'atr-serum', seed: seed++, separation: 8, chemistry, ...options });
    const files = scans
      .filter((scan, place) => scans[place + LAST_SCANS]?.replicate !== scan.replicate)
      .map((scan) => ({
        path: `${scanName(code, scan)}.csv`,
        modifiedAt: (clock += 10_000),
        bytes: Buffer.from(exported(scan.spectrum)),
      }));
    await call('files.import', { folderId: bench.folderId, files });
    await station.screening.screened();
  };
  bench.rows = async () => (await station.screening.screened(), await call('review.list', { show: 'all' })).rows;
  bench.row = async (patient) => (await bench.rows()).find((row) => row.patient === patient);
  bench.setRange = (referenceRange) =>
    call('assays.save', { id: assayId, name: 'Glucose', protocol, quantity: { ...ANALYTES.glucose, referenceRange } });
  bench.setControl = async (code, changes) => {
    const { id, ...control } = (await call('controls.list', { benchId })).controls.find((one) => one.code === code);
    for (const field of ['assayId', 'today']) delete control[field];
    await call('controls.save', { id, assayId, control: { ...control, replicates: 1, ...changes } });
  };
  bench.verdicts = async (test = assayId) =>
    (await call('controls.list', { benchId })).runs
      .filter((run) => run.assayId === test)
      .map(({ verdict, cause }) => `${verdict} ${cause}`.trim())
      .reverse();
  bench.report = async (request) => (await call('reports.make', { request })).body;
  bench.messages = () => station.db.column('SELECT text FROM messages ORDER BY id');
  return bench;
}

const fieldsOf = (text, ...paths) => paths.map((path) => new Message({ text }).get(path).toString());

test('a value outside the validated range is told nowhere, and a flagged one is reviewed first', async () => {
  const bench = await openPanel();
  const { call } = bench;
  const [, most] = JSON.parse(await serumModel('glucose')).report.validatedRange;
  await bench.measure('OFF', most + 1.5);
  await bench.measure('USUAL', 5.5);
  const [off, usual] = await bench.rows();
  expect([off.patient, off.amount.flag, off.score, usual.amount.flag]).toEqual(['OFF', 'high', null, 'within']);
  expect(Math.abs(usual.tests[0].amount.value - 5.5)).toBeLessThan(1);

  await releaseAll(call);
  const { value, decimals } = off.amount;
  const [limit, sampleIds] = [most.toFixed(decimals), [off.id]];
  const csv = Buffer.from(await call('results.export', { sampleIds }));
  expect(parse(csv, { bom: true, columns: true })).toMatchObject([
    { test: 'Glucose', result: `above ${limit} mmol/L, high`, value: '', 'interval to': '', flag: 'high' },
    { test: 'Total protein', unit: 'g/L', 'reference from': '60', flag: 'within' },
  ]);
  const [message] = bench.messages();
  expect(message).toContain(`|SN|AMIDE-1^Glucose^L||>^${limit}|mmol/L^mmol/L^UCUM|3.9-7.8|H|||F|`);
  const reports = await Promise.all(['patient', 'batch'].map((kind) => bench.report({ kind, sampleIds })));
  for (const report of reports) expect(report).toContain(`above ${limit} mmol/L`);
  const trail = Buffer.from(await call('audit.export', {}));
  const secret = new RegExp(`(?<![\\d.:])${Math.floor(value)}\\.\\d`);
  for (const text of [csv, message, trail, ...reports.map((html) => html.replace(/<[^>]*>/g, ' '))])
    expect(String(text)).not.toMatch(secret);

  const { whole } = await call('monitoring.get', { benchId: bench.benchId, days: 7 });
  expect(whole).toMatchObject({ samples: 2, high: { value: 0.5 }, outsideValidated: { value: 0.5 } });
  expect([whole.invalid.value, whole.unfamiliar.value]).toEqual([0, 0]);
});

test('a new reference range flags unsigned results again, and never a signed one', async () => {
  const bench = await openPanel();
  const { call, station } = bench;
  await bench.measure('SIGNED', 6.5);
  await releaseAll(call);
  await bench.measure('UNSIGNED', 6.5);
  const { id } = await bench.row('SIGNED');
  const issued = await bench.report({ kind: 'patient', sampleIds: [id] });

  await expect(bench.setRange({ low: 6, high: 5 })).rejects.toThrow('must be below');
  await bench.setRange({ low: null, high: 5.5 });
  expect((await bench.row('UNSIGNED')).tests[0].amount.flag).toBe('high');
  // A correction that is undone has the signed sample screened again.
  const ids = await call('scans.exclude', {
    ids: (await call('samples.get', { id })).scans.map((scan) => scan.id),
    reason: 'A slip',
  });
  await station.screening.screened();
  await call('scans.undo', { ids });
  expect((await bench.row('SIGNED')).tests[0]).toMatchObject({ review: 'released', amount: { flag: 'within' } });
  expect(await bench.report({ kind: 'patient', sampleIds: [id] })).toBe(issued);
  await releaseAll(call);
  expect(fieldsOf(bench.messages()[2], 'OBX.2', 'OBX.7', 'OBX.8')).toEqual(['NM', '<5.5', 'H']);

  const problems = () => [...checkRecords(station.db).problems, ...recomputeResults(station.db, 0, 1).problems];
  expect(problems()).toEqual([]);
  station.db.run(`UPDATE results SET amount = json_set(amount, '$.value', 4) WHERE id = 1`);
  station.db.run(`UPDATE assays SET quantity = json_set(quantity, '$.referenceRange.high', 9) WHERE id = 1`);
  expect(problems().join('\n')).toMatch(
    /range of the assay Glucose has been edited[^]*Result 1 .* edited[^]*value is 4,/,
  );
});

test('a result that was released with a wrong reference range is screened again, and amended', async () => {
  const bench = await openPanel();
  const { call } = bench;
  await bench.setRange({ low: 39, high: 78 });
  await bench.measure('A', 5.5);
  await releaseAll(call);
  expect((await bench.row('A')).canRescreen).toBe(false);
  await bench.setRange({ low: 3.9, high: 7.8 });

  const previews = await call('review.previewRescreen', { sampleIds: [(await bench.row('A')).id] });
  expect(previews).toMatchObject([{ before: { amount: { flag: 'low' } }, after: { amount: { flag: 'within' } } }]);
  const samples = previews.map(({ sample, modelId }) => ({ ...asSeen(sample), modelId }));
  await call('review.rescreen', { samples, reason: 'Wrong range' });
  const row = await bench.row('A');
  expect([row.canRescreen, ...row.tests.map(({ review }) => review)]).toEqual([false, 'amended', 'released']);
  await release(call, [row], { comment: 'Range corrected', override: { reason: 'None', holds: row.controlHolds } });
  expect(fieldsOf(bench.messages()[2], 'OBX.7', 'OBX.8', 'OBX.11')).toEqual(['3.9-7.8', 'N', 'C']);
  expect(await bench.report({ kind: 'signed', signatureId: 1 })).toContain('39 to 78');
  expect((await call('records.verify')).problems).toEqual([]);
});

test('a control’s target does not outlive its unit', async () => {
  const { call, assayId, benchId } = await openBench({ preset: 'atr-serum' });
  const report = (quantity) => call('assays.save', { id: assayId, name: 'Glucose', protocol, quantity });
  const control = { code: 'LEVEL-1', kind: 'negative', lot: '', expectedClass: null, replicates: 1, required: true };
  const targets = async () => (await call('controls.list', { benchId })).controls.flatMap((one) => one.targets);
  await report({ ...ANALYTES.glucose, unit: 'mg/dL' });
  await call('controls.save', { assayId, control: { ...control, targets: [{ assayId, value: 90 }] } });
  await report({ ...ANALYTES.glucose, unit: 'mg/dL', referenceRange: { low: 70, high: 140 } });
  expect(await targets()).toMatchObject([{ value: 90 }]);
  await report(ANALYTES.glucose);
  expect(await targets()).toEqual([]);
});

test('a model serves only its own quantity and unit, which an assay file carries', async () => {
  const bench = await openPanel();
  const { call } = bench;
  const bytes = Buffer.from(await serumModel('glucose'));
  const inOtherUnit = { ...ANALYTES.glucose, unit: 'mg/dL' };
  for (const [name, quantity] of Object.entries({ 'a class': null, 'Glucose in mg/dL': inOtherUnit })) {
    const assayId = await call('assays.save', { name, protocol, quantity });
    await expect(call('models.load', { assayId, bytes })).rejects.toThrow(`this assay reports ${name}`);
  }
  const changed = { id: bench.assayId, name: 'Glucose', protocol, quantity: inOtherUnit };
  await expect(call('assays.save', changed)).rejects.toThrow('must go on reporting Glucose in mmol/L');

  const other = openStation();
  await other.call('assays.import', { bytes: await call('assays.export', { id: bench.assayId }) });
  const { assays } = await other.call('settings.get').finally(other.close);
  expect(assays).toMatchObject([{ quantity: ANALYTES.glucose, modelId: 1 }]);

  bench.station.db.run('UPDATE assays SET quantity = ? WHERE id = 1', JSON.stringify(inOtherUnit));
  await bench.measure('A', 5);
  expect((await bench.row('A')).tests[0]).toMatchObject({ status: 'collected', amount: null });
});

test('one control run is judged for each test, and a failure holds that test alone', async () => {
  const bench = await openPanel();
  const { call, assayId, proteinId } = bench;
  const targetsOf = (glucose) => [
    { assayId, value: glucose, deviation: 0.6 },
    { assayId: proteinId, value: 70 },
  ];
  await bench.setControl('QC-POS', { required: false });
  await expect(bench.setControl('QC-NEG', { targets: [{ assayId, deviation: 1 }] })).rejects.toThrow(
    'needs its target',
  );
  await bench.setControl('QC-NEG', { targets: targetsOf(5) });
  await bench.measure('QC-NEG', 5);
  await bench.measure('A', 6);
  await bench.measure('QC-NEG', 9);
  expect(await bench.verdicts()).toEqual(['passed', 'failed Rule 1-3s: more than 3 SD from its mean.']);
  expect(await bench.verdicts(proteinId)).toEqual(['passed', 'passed']);
  expect((await bench.view()).instruction.text).toMatch(/^The control failed/);

  const row = await bench.row('A');
  expect(row.tests.map(({ doubts }) => doubts)).toEqual([[expect.stringMatching(/^Glucose: QC-NEG failed/)], []]);
  await expect(release(call, [row])).rejects.toThrow('needs an override');
  await release(call, [row], { leaveHeld: true });
  expect((await bench.row('A')).tests.map(({ review }) => review)).toEqual(['pending', 'released']);
  const partly = await bench.report({ kind: 'patient', sampleIds: [row.id] });
  expect(partly).toContain('Glucose: Nobody has reviewed');
  expect(partly).toMatch(/mmol\/L<\/strong\s*><small[^>]*>Not signed<\/small><small[^>]*>In doubt</);
  expect(partly).not.toMatch(/Glucose: Glucose|None\./);
  const signedAlone = await bench.report({ kind: 'signed', signatureId: 1 });
  await releaseAll(call);
  expect(await bench.report({ kind: 'signed', signatureId: 1 })).toBe(signedAlone);
  expect(bench.messages().map((text) => text.includes('without passing controls'))).toEqual([false, true]);

  // A corrected target starts a chart of its own, and leaves earlier verdicts and the other test's chart alone.
  await bench.setControl('QC-NEG', { targets: targetsOf(9) });
  await bench.measure('QC-NEG', 9, 80);
  expect((await bench.verdicts()).map((verdict) => verdict.slice(0, 6))).toEqual(['passed', 'failed', 'passed']);
  expect((await bench.verdicts(proteinId))[2]).toMatch(/^failed It gave .* further from its target of 70/);
  const { runs } = await call('controls.list', { benchId: bench.benchId });
  const chartsOf = (id) => new Set(runs.filter((run) => run.assayId === id).map(({ chart }) => chart)).size;
  expect([assayId, proteinId].map(chartsOf)).toEqual([2, 1]);
});

test('each test of a panel is corrected and withdrawn under its own order, of one specimen', async () => {
  const bench = await openPanel();
  const { call } = bench;
  await bench.measure('A', 9);
  const [{ id, patientId }] = await releaseAll(call);
  await call('patients.update', { id: patientId, name: 'Ada', secondId: '', birthDate: '' });
  await releaseAll(call, { comment: 'Name added' });
  expect(await bench.report({ kind: 'patient', sampleIds: [id] })).toMatch(
    /Glucose: This replaces .* which said: [\d.]+ mmol\/L, high\.[^]*Total protein: This replaces/,
  );
  await call('review.reject', {
    samples: [asSeen(await bench.row('A'))],
    password: MANAGER.password,
    reason: 'Wrong tube',
  });
  const sent = bench.messages().map((text) => fieldsOf(text, 'OBR.4.2', 'OBX.2', 'OBX.11', 'OBR.3.1', 'SPM.2'));
  const [first, second] = sent.map((fields) => fields[3]);
  expect(first).not.toBe(second);
  expect(sent).toEqual(
    [
      ['NM', 'F'],
      ['NM', 'C'],
      ['CWE', 'W'],
    ].flatMap((state) => [
      ['Glucose', ...state, first, first],
      ['Total protein', ...state, second, first],
    ]),
  );
});

test('agreement sets the reported values against the reference values', async () => {
  const bench = await openPanel();
  const { call, assayId, benchId } = bench;
  const differences = [];
  for (const [patient, glucose] of Object.entries({ A: 5, B: 7, C: 9 })) {
    await bench.measure(patient, glucose);
    const {
      id,
      tests: [{ amount }],
    } = await bench.row(patient);
    await call('diagnoses.set', { assayId, sampleIds: [id], label: String(glucose + 2) });
    differences.push(Number(amount.value.toFixed(amount.decimals)) - glucose - 2);
  }
  const { agreement, valueAgreement } = await call('monitoring.get', { benchId, days: 7 });
  const { count, bias, limitsOfAgreement, coverage } = valueAgreement.figures;
  expect([agreement, count, coverage.value]).toEqual([null, 3, 0]);
  expect(bias).toBeCloseTo(mean(differences), 9);
  expect(limitsOfAgreement[1]).toBeCloseTo(bias + 1.96 * deviation(differences), 9);
  const protein = await call('monitoring.get', { benchId, assayId: bench.proteinId, days: 7 });
  expect(Math.abs(protein.whole.medianValue - 70)).toBeLessThan(3);
  expect(protein.valueAgreement.figures).toBeNull();
});
