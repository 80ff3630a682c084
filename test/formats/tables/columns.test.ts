import { describe, expect, test } from 'vitest';
import { readDiagnoses } from '../../../src-shared/formats/tables/label-sheet.ts';
import { readWorklist } from '../../../src-shared/formats/tables/worklist.ts';
import { previewList, previewTable, readCohortTable, readList } from '../../support/tables.ts';
import { workbook } from '../workbook.ts';
import { csvOf, expectTheCohort, PLAIN, SPECTRA, tableOf } from './small-cohort.ts';

const site = (_, row) => (row < 12 ? 'A' : 'B');
const name = ({ patient, replicate }) => `${patient}_${replicate}`;
const usesIn = ({ preview }) => Object.fromEntries(preview.tables[0].columns.map(({ heading, use }) => [heading, use]));

describe('between two columns that could be the label', () => {
  test.each([
    ['Group', 'Status'],
    ['Class', 'Disease state'],
    ['Group', 'COVID'],
    ['Label', 'Diagnosis'],
  ])('%s and %s, the user chooses', async (wrong, right) => {
    const table = csvOf(tableOf({ patient: 'patient', [wrong]: site, [right]: 'label' }));
    await expect(readCohortTable(table)).rejects.toThrow(`Both "${wrong}" and "${right}" could be the label`);
    expectTheCohort(await readCohortTable(table, { columns: [[right.toLowerCase(), 'label']] }));
  });

  test('one that is headed "label" is taken, and the other is named', async () => {
    const cohort = await readCohortTable(csvOf(tableOf({ ...PLAIN, group: site })));
    expectTheCohort(cohort);
    expect(cohort.notes).toEqual(['The label is taken from "label", and not from "group".']);
  });

  test('a name for each spectrum is no label, and a class’s code is no rival', async () => {
    const code = ({ label }) => Number(label === 'case');
    expectTheCohort(
      await readCohortTable(csvOf(tableOf({ patient: 'patient', Label: name, Class: 'label', Group: code }))),
    );
  });

  test('a mistyped choice lists the columns', async () => {
    await expect(readCohortTable(csvOf(tableOf(PLAIN)), { columns: [['lable', 'label']] })).rejects.toThrow(
      'There is no column "lable". The columns are "patient" and "label".',
    );
  });
});

describe('a pending diagnosis', () => {
  const withLabels = (...labels) =>
    csvOf(tableOf({ patient: 'patient', label: (each, row) => labels[Math.floor(row / 3)] ?? each.label }));

  test('is left out and listed', async () => {
    const cohort = await readCohortTable(withLabels('', 'Pending', 'TBC', '?'));
    expectTheCohort(cohort, SPECTRA.slice(12));
    expect(cohort.notes).toEqual([
      'Left out, as their diagnosis is pending: P01 (row 2), P02 (row 5), P03 (row 8), P04 (row 11).',
    ]);
  });

  test('is whatever the user says', async () => {
    const { preview } = await previewTable(withLabels('unknown', 'query'), { pending: ['QUERY'] });
    expect(preview.labels.map(({ label, patients, pending }) => [label, patients, pending])).toEqual([
      ['case', 3, false],
      ['control', 3, false],
      ['unknown', 1, false],
      ['query', 1, true],
    ]);
  });

  test('is not entered from a sheet of diagnoses', async () => {
    const { preview, value } = await previewList(readDiagnoses, 'patient,result\nA,+\nB,-\nC,awaiting PCR\nD,');
    expect(value.map(({ label }) => label)).toEqual(['+', '-']);
    expect(preview.notes.join()).toContain('pending: C (row 4), D (row 5)');
  });
});

describe('a worklist', () => {
  test('takes its tubes, and shows the columns that it does not use', async () => {
    const imported = await previewList(readWorklist, 'Patient,Tube ID,Ward\nA,T1,East\nA,T2,East');
    expect(usesIn(imported)).toEqual({ Patient: 'patient', 'Tube ID': 'sample', Ward: 'unused' });
    expect(imported.value.map(({ sample }) => sample)).toEqual(['T1', 'T2']);
    expect(imported.preview.counts).toEqual({ rows: 2, patients: 1, samples: 2 });
  });

  test('never takes row numbers for patients unasked', async () => {
    const text = 'ID,MRN,Name\n1,900123,Ann Lee\n2,900456,Bo Chen';
    await expect(readList(readWorklist, text)).rejects.toThrow('Both "ID" and "MRN" could be the patient ID');
    const entries = await readList(readWorklist, text, { columns: [['MRN', 'patient']] });
    expect(entries[1]).toMatchObject({ patient: '900456', name: 'Bo Chen', secondId: null });
  });

  test.each([
    ['Patient,MRN\nAnn Lee,900123', { patient: '900123', name: 'Ann Lee' }, { columns: [['MRN', 'patient']] }],
    ['Study ID:,A-7,Group:,East\nMRN,Tube\n900123,T1\nPage 1 of 1', { patient: '900123', sample: 'T1' }],
    ['Surname,MRN\nSum,H123', { patient: 'H123', name: 'Sum' }],
    ['Patient,Name\nSUM-LEE,Ann\u00a0Lee\n-----', { patient: 'SUM-LEE', name: 'Ann Lee' }],
    ['Patient,Name,Surname\nA,Ann,Lee', { patient: 'A', name: 'Ann Lee' }],
    [
      'A,T1',
      { patient: 'A', sample: 'T1' },
      {
        headingRow: 0,
        columns: [
          ['Column A', 'patient'],
          ['Column B', 'sample'],
        ],
      },
    ],
    ['Patient,DOB\nA,03/04/1980', { dateOfBirth: '1980-03-04' }, { dateOrder: 'month-first' }],
    ['Patient,Tube\nA,T1\n\nPrinted on Monday\nTotal,1', { patient: 'A' }],
  ])('reads %j', async (text, entry, choices) => {
    expect(await readList(readWorklist, text, choices)).toMatchObject([entry]);
  });

  test.each([
    'Patient,Hospital No\nSMITH,900123',
    'Patient,MRN\nAnn Lee,900123\nBo Chen (Mr),900456',
    'ID,Name,NHS number\n1,Ann Lee,9434765919\n2,Bo Chen,9434765870',
  ])('asks where names or row numbers stand beside a real ID: %j', async (text) => {
    expect((await previewList(readWorklist, text)).preview.problem.question).toBe('patient');
  });

  test('takes every sheet that has its headings', async () => {
    const sheets = [
      [['Patient'], ['A']],
      [['Notes'], ['None']],
      [['PATIENT ID'], ['B']],
    ];
    const { preview, value } = await previewList(readWorklist, workbook(...sheets));
    expect(value.map(({ patient, source }) => `${patient} ${source}`)).toEqual(['A S1 row 2', 'B S3 row 2']);
    expect(preview.notes).toEqual(['Sheets not used: "S2".']);
  });

  test('is refused where a spreadsheet has turned only some of its dates round', async () => {
    const rows = [
      ['Patient', 'DOB'],
      ['A', new Date('1980-03-04')],
      ['B', '25/12/1975'],
    ];
    await expect(readList(readWorklist, workbook(rows))).rejects.toThrow('swapped their day and month');
  });
});

test.each([
  ['Date of diagnosis,Result', '2024-01-02,positive', '2024-03-04,negative', 'positive'],
  ['Year of diagnosis,Group', '2019,A', '2020,B', 'A'],
  ['Status,Histology', 'Final,adenoma', 'Preliminary,polyp', 'adenoma'],
  ['Referral diagnosis,PCR result', 'cough,positive', 'fever,negative', 'positive'],
])('of "%s", the first is not taken for the diagnosis', async (headings, first, second, expected) => {
  const { value } = await previewList(readDiagnoses, `Patient,${headings}\nP1,${first}\nP2,${second}`);
  expect(value[0].label).toBe(expected);
});
