import { describe, expect, test } from 'vitest';
import { sharedCohort } from '../../support/cohorts.ts';
import { sharedIsMissing } from '../../support/shared-data.ts';
import { previewTable, readCohortTable } from '../../support/tables.ts';
import { csvOf, expectTheCohort, SPECTRA, tableOf } from './small-cohort.ts';

const withIds = (idOf, others = {}) => csvOf(tableOf({ ID: idOf, Class: 'label', ...others }));
const patientsIn = async (table, choices) => (await previewTable(table, choices)).preview.counts.patients;
const random = (_, row) => `k${((row + 1) * 7919).toString(36)}z${row}`;

describe('replicates with IDs of their own', () => {
  test.each([
    ['P01_1', ({ patient, replicate }) => `${patient}_${replicate}`],
    ['P01-a', ({ patient, replicate }) => `${patient}-${'abc'[replicate - 1]}`],
    ['P01b', ({ patient, replicate }) => `${patient}${'abc'[replicate - 1]}`],
    ['P01 (2).spa', ({ patient, replicate }) => `${patient} (${replicate}).spa`],
    ['P01 and P01.1', ({ patient, replicate }) => (replicate === 1 ? patient : `${patient}.${replicate - 1}`)],
    ['rep2_P01', ({ patient, replicate }) => `rep${replicate}_${patient}`],
    ['P01_RunB_abs', ({ patient, replicate }) => `${patient}_Run${'ABC'[replicate - 1]}_abs`],
    ['P01_1.0', ({ patient, replicate }) => `${patient}_${replicate}.0`],
    ['P01_spectrum1', ({ patient, replicate }) => `${patient}_spectrum${replicate}`],
    ['P01_1_case', ({ patient, replicate, label }) => `${patient}_${replicate}_${label}`],
    ['P01_1_20240301_101500', ({ patient, replicate }, row) => `${patient}_${replicate}_20240301_10${row}00`],
    ['1_P01', ({ patient, replicate }) => `${replicate}_${patient}`],
    ['P01_0017', ({ patient }, row) => `${patient}_00${row}`],
    ['P01_2_1', ({ patient, replicate }) => `${patient}_${Math.ceil(replicate / 2)}_${replicate}`],
  ])('are grouped where they are named like %s', async (_, idOf) => {
    const cohort = await readCohortTable(withIds(idOf));
    expectTheCohort(cohort);
    expect(new Set(cohort.rows.map(({ sample }) => sample)).size).toBe(8);
    expect(cohort.notes.at(-1)).toMatch(/By their names, the \d+ IDs belong to 8 patients/);
  });

  test('are grouped by a column of samples, or by replicate numbers that start again', async () => {
    expectTheCohort(await readCohortTable(withIds(random, { Tube: 'patient' })));
    const { rows } = await readCohortTable(withIds(random, { Replicate: 'replicate' }));
    expect(rows.map(({ patient }) => patient)).toEqual(SPECTRA.map((each, row) => random(each, row - (row % 3))));
  });

  test('raise a question where any other column groups them', async () => {
    const table = withIds(random, { Kod: 'patient' });
    await expect(readCohortTable(table)).rejects.toThrow('"Kod" groups them');
    expectTheCohort(await readCohortTable(table, { columns: [['Kod', 'patient']] }));
    expect(await patientsIn(table, { columns: [['ID', 'patient']] })).toBe(24);
  });

  test('are cut by a pattern, which must fit every one', async () => {
    const table = csvOf(tableOf({ Name: ({ label, patient, replicate }) => `${label}_${patient}_${replicate}` }));
    expectTheCohort(await readCohortTable(table, { pattern: '{class}_{patient}_{replicate}' }));
    await expect(readCohortTable(table, { pattern: '{label}-{patient}' })).rejects.toThrow(
      'row 2, "control_P01_1" does not fit',
    );
  });

  test('stay apart if the user says that they are people', async () => {
    expect(
      await patientsIn(
        withIds(({ patient, replicate }) => `${patient}_${replicate}`),
        { idsArePatients: true },
      ),
    ).toBe(24);
  });
});

test.each([
  ['within their class', ({ label }, row) => `${label}_${row}`],
  ['within their site and class', ({ label }, row) => `${row < 12 ? 'Milan' : 'Rome'}_${label}_${row}`],
  ['within a day that has both classes', (_, row) => `2024030${row % 8}-${row}`],
  ['in two ways', ({ label }, row) => `${label}_${row}${row < 10 ? '' : 'H'}`],
  ['within a year', (_, row) => `${row < 9 ? 2023 : 2024}/${row}`],
])('patients who are numbered %s are not grouped', async (_, idOf) => {
  expect(await patientsIn(withIds(idOf))).toBe(24);
});

test('where each class has the same IDs, the user says what that means', async () => {
  const table = withIds((_, row) => `N${Math.floor(row / 6)}`);
  expect((await previewTable(table)).preview.problem.question).toBe('sharedIds');
  expect((await previewTable(table, { sharedIds: 'different-people' })).preview.counts).toMatchObject({
    patients: 8,
    samples: 8,
  });
  expect((await previewTable(table, { sharedIds: 'same-person' })).preview.counts).toMatchObject({
    patients: 4,
    samples: 8,
  });
});

test('an ID that was forgotten is not taken from the row above', async () => {
  const once = (field) => (each) => (each.replicate === 1 ? each[field] : '');
  const rows = tableOf({ patient: once('patient'), label: once('label') });
  rows[7][0] = '';
  await expect(readCohortTable(csvOf(rows))).rejects.toThrow('In row 8, the patient ID is empty');
});

test.skipIf(sharedIsMissing).each([
  ['covid-saliva-ftir-wood', 61],
  ['covid-serum-raman-yin', 157],
  ['covid-saliva-raman-milan', 101],
  ['olive-oil-atr-ftir-quadram', 60],
  ['tablets-nir-dyrby', 31],
])('%s has the patients that its source gives, also with a number after each ID', async (name, patients) => {
  const { rows } = await sharedCohort(name);
  expect(new Set(rows.map(({ patient }) => patient)).size).toBe(patients);
  const renamed = rows.map((row) => ({ ...row, y: SPECTRA[0].y }));
  const table = tableOf({ ID: ({ patient, replicate }) => `${patient}_${replicate}`, Class: 'label' }, renamed);
  expect(await patientsIn(csvOf(table))).toBe(patients);
});

describe('patients who are numbered within sites that each recruit one class', () => {
  const SITE_ENDS = [3, 5, 9, 12, 14, 19, 21, 24];
  const people = SPECTRA.map((each, row) => {
    const site = SITE_ENDS.findIndex((end) => row < end);
    return { ...each, patient: `H${site}-${String(row).padStart(3, '0')}`, label: site % 2 ? 'case' : 'control' };
  });

  test('stay apart under the heading "patient" where each has replicates', async () => {
    expect(await patientsIn(csvOf(tableOf({ patient: 'patient', label: 'label' }, [...people, ...people])))).toBe(24);
  });

  test('are otherwise asked about', async () => {
    const table = csvOf(tableOf({ ID: 'patient', label: 'label' }, people));
    expect((await previewTable(table)).preview.problem.question).toBe('idsArePatients');
    expect(await patientsIn(table, { idsArePatients: true })).toBe(24);
    expect(await patientsIn(table, { idsArePatients: false })).toBe(8);
  });
});

test('paired samples whose IDs end in their class are asked about', async () => {
  const table = withIds(({ label, replicate }, row) => `N${Math.floor(row / 6)}_${label[1]}_${replicate}`);
  expect((await previewTable(table)).preview.problem.question).toBe('sharedIds');
  expect((await previewTable(table, { sharedIds: 'same-person' })).preview.counts).toMatchObject({
    patients: 4,
    samples: 8,
  });
});

test('IDs that stop part of the way down are missing, and not one patient’s', async () => {
  await expect(readCohortTable(withIds((_, row) => (row < 12 ? `N${row}` : '')))).rejects.toThrow(
    'row 14, the patient ID is empty',
  );
});

test('where each class numbers its own patients and replicates, both are settled', async () => {
  const table = withIds(({ replicate }, row) => `N${Math.floor(row / 6)}_${replicate}`);
  const more = `${table}\n${table.split('\n').slice(1).join('\n').replaceAll('N', 'M')}`;
  expect((await previewTable(more)).preview.problem.question).toBe('sharedIds');
  expect(await patientsIn(more, { sharedIds: 'different-people' })).toBe(16);
});
