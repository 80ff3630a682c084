import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { amide, amideJson } from '../support/cli.ts';
import { clinicalModel } from '../support/clinical-model.ts';
import { openPanelBench } from '../support/panel-bench.ts';
import { writeDeposits } from '../support/records.ts';
import { scratchFolder } from '../support/scratch.ts';
import { encode } from '../support/workbench.ts';

const listOf = (values) => Object.entries(values).map(([name, value]) => ({ name, value }));

/** A panel whose second assay has predictors. */
async function openBench() {
  const bench = await openPanelBench();
  await bench.join('With CRP', await clinicalModel());
  bench.enter = async (patient, values, reason) =>
    bench.call('values.set', { sampleId: (await bench.row(patient)).id, values: listOf(values), reason });
  bench.second = async (patient) => {
    const { id, tests } = await bench.row(patient);
    return bench.call('samples.get', { id, testId: tests[1].testId });
  };
  bench.values = async (patient) => (await bench.second(patient)).neededValues.map(({ value }) => value);
  return bench;
}

test('a test waits for its values, keeps those that it used, and follows a correction', async () => {
  const bench = await openBench();
  await bench.measure('A', 'positive');
  expect(await bench.tests('A')).toEqual(['positive pending', 'waiting pending']);
  expect(await bench.second('A')).toMatchObject({ closed: true, reasons: ['It waits for a value of CRP and sex.'] });
  await bench.release('A');
  expect(await bench.tests('A')).toEqual(['positive released', 'waiting pending']);

  await expect(bench.enter('A', { CRP: '<5' })).rejects.toThrow('CRP must be a number, and not "<5".');
  await expect(bench.enter('A', { CRP: '5', sex: 'W' })).rejects.toThrow('sex must be "F" or "M", and not "W".');
  await expect(bench.enter('A', { age: '5' })).rejects.toThrow('No model of this sample uses "age"');
  await bench.enter('A', { sex: 'f' });
  await expect(bench.release('A')).rejects.toThrow('It waits for a value of CRP.');
  await bench.enter('A', { crp: '255' });
  expect(await bench.second('A')).toMatchObject({
    status: 'unfamiliar',
    reasons: [expect.stringContaining('CRP is 255')],
  });

  await expect(bench.enter('A', { CRP: '25,5' })).rejects.toThrow('Give a reason');
  await bench.enter('A', { CRP: '25,5' }, 'Lost its comma');
  await bench.release('A');
  const released = await bench.second('A');
  expect(await bench.report('A')).toContain('CRP: 25.5; sex: F');

  await bench.enter('A', { CRP: '3' }, 'Another patient’s');
  expect(await bench.tests('A')).toEqual(['positive released', 'positive amended']);
  const { results, score } = await bench.second('A');
  expect(score).toBeLessThan(released.score);
  expect(results.map(({ version, values }) => `${version}: ${values[0].value}`)).toEqual(['3: 3', '2: 25.5', '1: 255']);
  expect(await bench.report('A')).toContain('CRP: 25.5; sex: F');
  await bench.enter('A', { CRP: '' }, 'In doubt');
  expect(await bench.tests('A')).toEqual(['positive released', 'waiting amended']);
  await bench.enter('A', { CRP: '25.5' });
  expect(await bench.second('A')).toMatchObject({ review: 'released', resultId: released.resultId, lacking: [] });

  const { db } = bench.station;
  expect(db.column(`SELECT reason FROM audit WHERE action = 'sample.values-entered'`)).toContain('Lost its comma');
  expect(await bench.call('records.verify')).toMatchObject({ problems: [], checked: { recomputed: 4 } });
  db.run(`UPDATE clinicalValues SET json = replace(json, '25.5', '5')`);
  expect((await bench.call('records.verify')).problems).toEqual([expect.stringContaining('clinical values of sample')]);
});

test('a test no longer asks for values that were given while a replicate was missing', async () => {
  const bench = await openBench();
  await bench.measure('A', 'positive');
  await bench.call('scans.exclude', { ids: await bench.scanIds('A'), reason: 'Wrong tube' });
  await bench.enter('A', { CRP: '5', sex: 'F' });
  expect((await bench.row('A')).tests.map(({ lacking }) => lacking)).toEqual([[], []]);
});

test('an assay leaves its panel while a sample waits for values and for its repeat', async () => {
  const bench = await openPanelBench({ model: await clinicalModel() });
  const id = await bench.join('With CRP', await clinicalModel());
  await bench.measure('A', 'positive');
  await bench.askRepeat('A');
  await bench.call('assays.setPanel', { id, panelId: null });
  expect(await bench.tests('A')).toEqual(['waiting repeat', 'waiting repeat']);
});

test('a worklist or a sheet gives what is lacking, changes nothing, and guesses no sample', async () => {
  const bench = await openBench();
  await bench.measure('D', 'negative');
  const worklist = (...rows) => ({ bytes: encode(['Patient;Ward;crp;Sex', ...rows].join('\n')) });
  await expect(bench.call('worklist.import', worklist('A;7;high;F'))).rejects.toThrow('In row 2, CRP must be a number');
  await bench.call('worklist.import', worklist('A;7;4,5;f', 'B;7;;M', 'C;7;;'));
  await bench.measure('A', 'negative', { at: Date.now() - 600_000 });
  await bench.measure('B', 'negative');
  expect([await bench.values('A'), await bench.values('B')]).toEqual([
    ['4.5', 'F'],
    [null, 'M'],
  ]);
  expect(await bench.tests('A')).toEqual(['negative pending', 'negative pending']);

  const later = worklist('A;7;9;F', 'B;7;6;M');
  expect((await bench.call('worklist.preview', later)).warnings.join()).toContain(
    'CRP is 9, but the sample keeps its 4.5',
  );
  await bench.call('worklist.import', later);
  expect([await bench.values('A'), await bench.values('B')]).toEqual([
    ['4.5', 'F'],
    ['6', 'M'],
  ]);

  await bench.call('worklist.clear');
  await bench.measure('C', 'negative');
  await bench.measure('D', 'negative');
  const sheet = { bytes: encode('patient,CRP,sex\nC,7,F\nD,8,M\nE,9,F') };
  const { notes, warnings } = await bench.call('values.preview', sheet);
  expect(notes[0]).toBe('1 sample will get values.');
  expect(warnings.join()).toMatch(/row 3, these IDs fit 2 waiting samples.*row 4, no sample/);
  expect(await bench.call('values.import', sheet)).toBe(1);
  expect([await bench.values('C'), await bench.values('D')]).toEqual([
    ['7', 'F'],
    [null, null],
  ]);
});

test('a control needs no values, and a strange specimen is told of without them', async () => {
  const bench = await openBench();
  await bench.measure('QC-POS', 'positive-control');
  const [{ sampleId }] = await bench.runs();
  const control = await bench.call('samples.get', { id: sampleId });
  expect([control.tests.map(({ call }) => call), control.neededValues]).toEqual([['positive', 'positive'], []]);
  const model = JSON.parse(await clinicalModel());
  await bench.join('Knows nobody', JSON.stringify({ ...model, familiarity: { ...model.familiarity, limit: 1e-6 } }));
  await bench.measure('A', 'negative');
  expect(await bench.tests('A')).toEqual(['negative pending', 'waiting pending', 'unfamiliar pending']);
});

test('amide screen takes the values from a sheet', async () => {
  const [folder, other] = [scratchFolder(), scratchFolder()];
  const [model, sheet] = [join(other, 'model.json'), join(other, 'values.csv')];
  writeFileSync(model, JSON.stringify({ ...JSON.parse(await clinicalModel()), simulated: false }));
  for (const [seed, patient] of ['A', 'B'].entries()) writeDeposits(folder, patient, 50 + seed, { kind: 'positive' });
  writeFileSync(sheet, 'patient;sample;CRP;sex\na;T1;22,5;F\nB;T2;;M');
  const { results } = await amideJson('screen', folder, '--model', model, '--variables', sheet);
  expect(results).toMatchObject([
    { patient: 'A', call: 'positive' },
    { patient: 'B', status: 'waiting', reasons: ['It waits for a value of CRP.'] },
  ]);
  writeFileSync(sheet, 'patient,CRP,sex\nA,22,X');
  expect((await amide('screen', folder, '--model', model, '--variables', sheet)).stderr).toContain(
    'In row 2, sex must be',
  );
});
