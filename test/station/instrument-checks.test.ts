import { join } from 'node:path';
import { expect, test } from 'vitest';
import { recomputeResults } from '../../src-main/station/verify/recompute.ts';
import { readDatabase } from '../../src-main/store/database.ts';
import { checkRecords } from '../../src-main/store/verify/check-records.ts';
import { fitAxisTemplate, shiftFromTemplate } from '../../src-shared/quality/axis-shift.ts';
import { simulateStandard } from '../../src-shared/simulator/standard.ts';
import { deposits, exported, openBench } from '../support/bench.ts';
import { openReviewBench } from '../support/review-bench.ts';

const standard = (seed, shift) => simulateStandard('saliva-slide', seed, shift);
const checksOn = async (bench) => (await bench.call('checks.list', { benchId: bench.benchId })).checks.toReversed();
const verdictsOn = async (bench) => (await checksOn(bench)).map(({ verdict }) => verdict);
const problemsIn = ({ data }) =>
  readDatabase(join(data, 'amide.sqlite'), (db) => [
    ...checkRecords(db).problems,
    ...recomputeResults(db, 0, 1).problems,
  ]);

test('a standard comes by its name, the bench or the Inbox, and never makes a patient', async () => {
  const bench = await openBench();
  await bench.drop({ 'polystyrene_1.csv': standard(1) });
  expect((await bench.view()).instruction).toMatchObject({
    tone: 'done',
    text: expect.stringMatching('check is done'),
  });

  await bench.place('POLYSTYRENE');
  expect((await bench.view()).instruction.text).toMatch('Load the standard');
  await bench.drop({ 'Untitled.csv': standard(2) });
  expect((await bench.view()).placement).toBeNull();

  await bench.drop({ 'PS_1.csv': standard(3) });
  const [{ suggestions }] = await bench.inbox();
  expect(suggestions.map(({ patient }) => patient)).toEqual(['Polystyrene', 'PS']);
  await bench.fix({ action: 'assign', patient: 'Polystyrene' });

  await bench.drop({ 'Polystyrene again.jdx': exported(standard(1), { format: 'jcamp' }) });
  expect(await verdictsOn(bench)).toEqual(['passed', 'passed', 'passed']);
  expect(bench.station.db.count('SELECT count(*) FROM patients')).toBe(0);

  // A patient's scan under the standard's name is no check, and is not lost.
  await bench.drop({ 'polystyrene_2.csv': deposits(1)[0] });
  expect(await bench.inbox()).toMatchObject([{ cause: expect.stringMatching('not those of that standard') }]);
  await bench.fix({ action: 'assign', patient: 'P1', newPatient: true });
  expect(await bench.outline()).toEqual([['P1', 'waiting', 1]]);
  expect(await checksOn(bench)).toHaveLength(3);
  const ids = (await bench.samples())[0].scans.map(({ id }) => id);
  await expect(bench.call('scans.reassign', { ids, patient: 'Polystyrene', reason: 'x' })).rejects.toThrow(
    'no patient',
  );
});

/** Its model counts as trained just after the first check. */
async function checkedBench() {
  const bench = await openReviewBench({ real: true });
  let seed = 1;
  bench.check = async (shift, name = 'Polystyrene') => {
    const file = {
      path: `${name} ${seed}.csv`,
      modifiedAt: bench.later(1),
      bytes: Buffer.from(exported(standard(seed++, shift))),
    };
    await bench.call('files.import', { folderId: bench.folderId, files: [file] });
    return (await checksOn(bench)).at(-1);
  };
  const { time } = await bench.check(0);
  bench.station.db.run('UPDATE models SET createdAt = ?', time + 1);
  bench.correction = async (patient) => (await bench.detail(patient)).results[0].axisCorrection;
  bench.decide = async ({ id }, decision) => {
    const preview = await bench.call('checks.previewDecision', { id, decision });
    await bench.call('checks.decide', { id, decision, reason: 'For a test.', released: preview.released });
    await bench.station.screening.screened();
    return preview;
  };
  return bench;
}

test('a check corrects later samples, and voiding it puts a signed result back in Review', async () => {
  const bench = await checkedBench();
  await bench.measure('BEFORE', 'positive');
  const check = await bench.check(1.2);
  await bench.check(-1, 'SIM-POLYSTYRENE');
  await bench.measure('AFTER', 'positive', { shift: 1.2 });
  expect(await bench.correction('BEFORE')).toMatchObject({ by: [0, 0] });
  const correction = await bench.correction('AFTER');
  expect(correction).toMatchObject({ checkId: check.id, isWithheld: false });
  expect((correction.by[0] + correction.by[1]) / 2).toBeCloseTo(1.2, 0.7);
  await bench.release('BEFORE');
  await bench.release('AFTER');
  expect(await bench.report('AFTER')).toMatch(/Axis correction[^]*−1\.\d cm⁻¹/);

  const unseen = bench.call('checks.decide', { id: check.id, decision: 'voided', reason: 'x', released: 0 });
  await expect(unseen).rejects.toThrow('no longer as it was shown');
  expect(await bench.decide(check, 'voided')).toMatchObject({
    total: 1,
    released: 1,
    changes: [{ sample: { patient: 'AFTER' } }],
  });
  expect(await bench.states()).toEqual([expect.stringMatching(/^AFTER .* amended/), 'BEFORE positive released']);
  const [voided, signed] = (await bench.detail('AFTER')).results;
  expect(voided.score).not.toBe(signed.score);

  await bench.decide(check, 'accepted');
  expect(await bench.states()).toEqual(['AFTER positive released', 'BEFORE positive released']);
  expect(problemsIn(bench)).toEqual([]);
  bench.station.db.run(
    `UPDATE instrumentChecks SET bands = json_set(bands, '$[3].position', 1601.2) WHERE id = ?`,
    check.id,
  );
  expect(problemsIn(bench).join('\n')).toMatch(
    /check 2 has been edited[^]*axis correction that its[^]*check 2 does not have the bands/,
  );
});

test('a jump warns and corrects nothing; once it is accepted, a cohort from both sides of it has one axis', async () => {
  const bench = await checkedBench();
  const warnings = async () => (await bench.call('checks.warnings')).map(({ kind }) => kind);
  await bench.measure('A', 'negative-control');
  const jump = await bench.check(3);
  await bench.measure('B', 'negative-control', { shift: 3 });
  expect(await warnings()).toEqual(['failed-check']);
  expect(await bench.correction('B')).toMatchObject({ by: [0, 0] });
  expect(await bench.decide(jump, 'accepted')).toMatchObject({ total: 1, released: 0 });
  expect(await warnings()).toEqual([]);

  for (const [patient, label] of [
    ['A', 'negative'],
    ['B', 'positive'],
  ]) {
    await bench.call('diagnoses.set', { sampleIds: [(await bench.row(patient)).id], label });
  }
  const id = await bench.call('cohorts.collect', { assayId: bench.assayId, name: 'Own' });
  const spectra = await Promise.all([0, 1, 2, 3, 4, 5].map((row) => bench.call('cohorts.spectrum', { id, row })));
  const template = fitAxisTemplate(spectra.slice(0, 3), [900, 1800]);
  for (const spectrum of spectra) expect(Math.abs(shiftFromTemplate(spectrum, template))).toBeLessThan(1);
  expect((await bench.call('cohorts.list', { assayId: bench.assayId }))[0].axisAt).toBe(
    (await bench.row('A')).startedAt,
  );
});
