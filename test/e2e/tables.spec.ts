import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { csvOf, tableOf } from '../formats/tables/small-cohort.ts';
import { workbook } from '../formats/workbook.ts';
import { sharedIsMissing, sharedPath } from '../support/shared-data.ts';
import { setUpBench } from '../support/station.ts';
import { expectAccessible, exportScan, openScreen, rowOf, test } from './support/operator.ts';

// The training process, which reads cohorts, yields to everything else on the machine.
const READING = { timeout: 60_000 };
const PROTOCOL = { protocol: { range: [1000, 1700] } };

const button = (page, name) => page.getByRole('button', { name, exact: true });
const made = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const awkward = (name) => sharedPath('awkward-inputs/cohorts', name);

async function choose(page, name, files) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, name).click();
  await (await chooser).setFiles(files);
  return page.getByRole('dialog');
}

async function pickCohort(page, files, how = 'Choose a table') {
  await button(page, 'Import a cohort').click();
  const dialog = await choose(page, how, files);
  await dialog.getByRole('radio', { name: 'Spectrometer' }).check();
  return dialog;
}

async function importAs(page, counts) {
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText(counts, READING);
  await button(page, 'Import').click();
  await expect(button(page, 'Import')).toBeHidden(READING);
}

test('the workbooks, folders and MATLAB file that labs keep are imported', async ({ desktop: { page, call } }) => {
  test.skip(sharedIsMissing, '../shared is missing');
  test.setTimeout(180_000);
  const { assayId } = await setUpBench(call, PROTOCOL);
  await openScreen(page, 'Assays');
  for (const name of ['cohort.xlsx', 'merged-ids.xlsx', 'sheet-per-batch.xlsx', 'cohort.mat']) {
    await pickCohort(page, awkward(name));
    await page.getByLabel('Name', { exact: true }).fill(name);
    await importAs(page, '20 patients, 20 samples, 60 spectra, 2 classes');
  }
  for (const name of ['label-sheet-xlsx', 'class-folders']) {
    await pickCohort(page, awkward(name), 'Choose a folder');
    await importAs(page, '20 patients, 20 samples, 20 spectra, 2 classes');
  }
  const cohorts = await call('cohorts.list', { assayId });
  expect(cohorts.map(({ patients, spectra, columns }) => [patients, spectra, ...columns]).reverse()).toEqual([
    [20, 60],
    [20, 60],
    [20, 60, 'Sheet'],
    [20, 60],
    [20, 20],
    [20, 20],
  ]);
  const [, , , , { id }] = cohorts;
  const [, firstRow] = readFileSync(awkward('reference-cohort.csv'), 'utf8').split('\n');
  const { y } = await page.evaluate(
    async (id) => ({ y: [...(await window.amide.call('cohorts.spectrum', { id, row: 0 })).value.y] }),
    id,
  );
  expect(y).toEqual(firstRow.split(',').slice(3).map(Number));
});

test('a cohort’s columns are chosen and corrected before anything is stored', async ({ desktop: { page, call } }) => {
  const { assayId } = await setUpBench(call, PROTOCOL);
  await openScreen(page, 'Assays');
  const table = tableOf({
    ID: ({ patient, replicate }) => `${patient}_${replicate}`,
    Group: (_, row) => (row < 12 ? 'North' : 'South'),
    Status: ({ patient, label }) => (patient === 'P08' ? 'pending' : label),
  });
  const dialog = await pickCohort(page, made('Study.csv', csvOf(table)));
  await expect(dialog).toContainText('Both "Group" and "Status" could be the label', READING);
  await expect(button(page, 'Import')).toBeDisabled();
  await dialog.getByLabel('Group').selectOption('label');
  await expect(dialog.getByRole('checkbox', { name: 'North (4 patients)' })).toBeChecked();
  await dialog.getByLabel('Status').selectOption('label');
  await expect(dialog.getByLabel('Group')).toHaveValue('detail');
  await expect(dialog).toContainText('pending: P08 (row 23)');
  await expect(dialog).toContainText('the 24 IDs belong to 8 patients');
  await expectAccessible(page);
  expect(await call('cohorts.list', { assayId })).toEqual([]);
  await importAs(page, '7 patients, 7 samples, 21 spectra, 2 classes');
  await expect(page.getByText('case 3 patients, 9 spectra')).toBeVisible(READING);

  await choose(
    page,
    'Add patient details',
    made(
      'Ages.xlsx',
      workbook([
        ['Kod', 'Age', 'Phone'],
        ['P01', 54, '0123'],
        ['P02', 61, '0456'],
      ]),
    ),
  );
  await dialog.getByLabel('Kod').selectOption('patient', READING);
  await expect(dialog.getByLabel('Phone')).toHaveValue('unused');
  await expect(dialog).toContainText('In the cohort, but not in the sheet: P03');
  await importAs(page, '2 rows, 2 patients');
  await expect(page.getByRole('dialog', { name: 'Details of Study' })).toContainText('Age');
  expect(await call('cohorts.list', { assayId })).toMatchObject([{ columns: ['Group', 'Age'] }]);
});

test('a worklist and a sheet of diagnoses are shown, then imported, from workbooks', async ({
  desktop: { page, call },
}) => {
  const { path, assayId } = await setUpBench(call, { protocol: { range: [1000, 1100] } });
  await openScreen(page, 'Bench');
  await page.getByRole('tab', { name: 'Worklist' }).click();
  const worklist = [
    ['ID', 'MRN', 'Name', 'Tube ID', 'DOB'],
    [1, 'P01', 'Ann Lee', 'T1', '03/04/1980'],
    [2, 'P02', 'Bo Chen', 'T2', '05/06/1970'],
  ];
  const dialog = await choose(page, 'Import a worklist', made('Monday.xlsx', workbook(worklist)));
  await expect(dialog).toContainText('Both "ID" and "MRN" could be the patient ID');
  await dialog.getByLabel('MRN').selectOption('patient');
  await expect(dialog).toContainText('the day or the month first');
  await dialog.getByLabel('Dates of birth have').selectOption('day-first');
  await expectAccessible(page);
  expect((await call('worklist.get')).total).toBe(0);
  await importAs(page, '2 rows, 2 patients, 2 samples');
  await expect(rowOf(page, 'Worklist', 'P02')).toContainText('T2');

  const x = Float64Array.from({ length: 251 }, (_, point) => 900 + point);
  exportScan(path, 'P01_1.csv', { spectrum: { x, y: x.map((at) => 0.2 + 0.1 * Math.sin(at / 20)) } });
  await expect.poll(async () => (await call('diagnoses.list', { assayId })).total, READING).toBe(1);
  await openScreen(page, 'Assays');
  await page.getByRole('tab', { name: 'Reference diagnoses' }).click();
  await choose(
    page,
    'Import a sheet',
    made(
      'PCR.xlsx',
      workbook([
        ['Patient', 'PCR'],
        ['P01', 'positive'],
        ['P02', 'negative'],
        ['P03', 'TBC'],
      ]),
    ),
  );
  await expect(dialog).toContainText('patient P02 has no sample in this assay', READING);
  await importAs(page, '1 new diagnosis will be entered');
  await expect(rowOf(page, 'Measured samples', 'P01')).toContainText('positive');
});
