import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readDetails } from '../../../src-shared/formats/tables/details-sheet.ts';
import { readFolds as folds } from '../../../src-shared/formats/tables/folds.ts';
import { readDiagnoses } from '../../../src-shared/formats/tables/label-sheet.ts';
import { readWorklist as worklist } from '../../../src-shared/formats/tables/worklist.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';
import { sharedIsMissing, sharedPath } from '../../support/shared-data.ts';
import { readCohortTable, readList, transposed } from '../../support/tables.ts';
import { bytesOf } from '../support.ts';
import { workbook } from '../workbook.ts';

const TABLE = [
  ['Patient ID', 'REPLICATE', 'Label', 'Site', 804.5, 802.5, 800.5],
  ['007', '1', 'Sick', 'North, "A"', 0.3, 0.2, 0.1],
  ['7', '1', 'well', 'South', 0.6, 0.5, 0.4],
  ['__proto__', '1', 'sick', 'South', 0.9, -0.8, 0.7],
  [' __PROTO__ ', '2', 'SICK', 'South', 1.2, 1.1, 1],
];
const [readWorklist, readLabelSheet, readFolds, readExtrasSheet] = [worklist, readDiagnoses, folds, readDetails].map(
  (read) => (bytes, choices) => readList(read, bytes, choices),
);

function expectTheTable({ axis, spectra, rows }) {
  expect(Array.from(axis)).toEqual([800.5, 802.5, 804.5]);
  expect(spectra.map((y) => Array.from(y))).toEqual(TABLE.slice(1).map((row) => row.slice(4).reverse()));
  expect(rows.map(({ patient, replicate, label, extras }) => [patient, replicate, label, extras])).toEqual([
    ['007', '1', 'Sick', { Site: 'North, "A"' }],
    ['7', '1', 'well', { Site: 'South' }],
    ['__proto__', '1', 'Sick', { Site: 'South' }],
    ['__proto__', '2', 'Sick', { Site: 'South' }],
  ]);
}

describe('cohort tables', () => {
  test('read the same however they were saved', async () => {
    const dialects = fc.record({
      delimiter: fc.constantFrom(',', ';', '\t'),
      decimal: fc.constantFrom('.', ','),
      quotesAll: fc.boolean(),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      opening: fc.constantFrom('', '\ufeff', 'Serum study, 2024\n\n', 'sep=;\n'),
      isInColumns: fc.boolean(),
      padding: fc.constantFrom(0, 2),
    });
    const check = async (d) => {
      const cell = (value) => {
        const text = typeof value === 'number' ? String(value).replace('.', d.decimal) : value;
        return d.quotesAll || text.includes(d.delimiter) || text.includes('"')
          ? `"${text.replaceAll('"', '""')}"`
          : text;
      };
      const lines = (d.isInColumns ? transposed(TABLE) : TABLE).map(
        (row) => row.map(cell).join(d.delimiter) + d.delimiter.repeat(d.padding),
      );
      lines.splice(-1, 0, d.delimiter.repeat(d.padding));
      expectTheTable(await readCohortTable(bytesOf(d.opening + lines.join(d.lineEnd))));
    };
    await fc.assert(fc.asyncProperty(dialects, check), { numRuns: 300 });
  });

  test('can be a workbook, in either layout and on a later worksheet', async () => {
    expectTheTable(await readCohortTable(workbook([['Notes']], TABLE)));
    expectTheTable(await readCohortTable(workbook(transposed(TABLE))));
  });

  test('in %T are converted only when that is declared, and padding is left out', async () => {
    const table = bytesOf('patient,label,798,800,802,804\nA,x,0,10,100,100\nB,y,0,100,10,100\n');
    await expect(readCohortTable(table)).rejects.toThrow(/row 2.*look like % transmittance/);
    const { axis, spectra } = await readCohortTable(table, { unit: 'percent-transmittance' });
    expect([Array.from(axis), Array.from(spectra[0], Math.abs)]).toEqual([
      [800, 802, 804],
      [1, 0, 0],
    ]);
  });

  test('keep visits apart, also where they are numbered within each patient', async () => {
    const { rows } = await readCohortTable(
      bytesOf('patient,sample,label,1,2,3\nA,1,x,1,2,3\nA,2,y,1,2,4\nB,1,y,1,2,5\n'),
    );
    expect(rows.map(({ sample }) => sample)).toEqual(['A/1', 'A/2', 'B/1']);
  });

  test.each([
    ['A,x,1,2,3\nB,y,1,,3', /row 3, the value at 802 is missing/],
    ['A,x,1,2,3\nB,y,1,Inf,3', /row 3, the value at 802/],
    ['A,x,1,2,3\nB,y,1,2', /row 3, the value at 804/],
    ['A,x,1,2,3\n\nB,y,1,n.d.,3', /row 4, column "802": "n.d." is not a number/],
    ['A,x,1,2,3\nB,y,1,5,2,5,3,5', /Row 3 has more cells/],
    ['A,x,1,2,3\n,y,1,2,3', /row 3, the patient ID is empty/],
    ['A,x,1,2,3\na,y,1,2,3', /patient A is labelled "x" \(row 2\) and "y" \(row 3\)/],
    ['1.23457E+11,x,1,2,3', /rounded an ID/],
    ['', /no spectra/],
  ])('refuse the rows %j', async (rows, cause) => {
    await expect(readCohortTable(bytesOf(`patient,label,800,802,804\n${rows}`))).rejects.toThrow(cause);
  });

  test.skipIf(sharedIsMissing)('hold exactly the numbers of a real one', async () => {
    const bytes = readFileSync(sharedPath('cohorts/covid-serum-raman-yin/spectra.csv'));
    const lines = String(bytes)
      .trim()
      .split('\n')
      .map((line) => line.split(',').slice(3).map(Number));
    const { axis, spectra } = await readCohortTable(bytes);
    expect(JSON.stringify([axis, ...spectra].map((values) => Array.from(values)))).toBe(JSON.stringify(lines));
  });
});

test.each([
  ['rows', 4, '8O4.5', (rows) => rows],
  ['rows', 7, '798..5', (rows) => rows],
  ['columns', 4, '804.5x', transposed],
])('with spectra in %s, a mistyped wavenumber at an end (%i) is refused', async (_, column, heading, lay) => {
  const read = (rows) => readCohortTable(bytesOf(lay(rows).join('\n')));
  const rows = [
    ['patient', 'replicate', 'label', 'CD4', 804.5, 802.5, 800.5, 798.5],
    ['A', 1, 'ill', 350, 0.4, 0.3, 0.2, 0.1],
    ['B', 1, 'well', 900, 0.5, 0.45, 0.3, 0.25],
  ];
  expect((await read(rows)).rows[0].extras).toEqual({ CD4: '350' });
  expect((await read(rows.map((row, i) => row.with(3, i ? row[4] : 'HbA1c')))).rows[0].extras).toEqual({
    HbA1c: '0.4',
  });
  rows[0][column] = heading;
  await expect(read(rows)).rejects.toThrow(`"${heading}" is not a wavenumber`);
});

describe('sheets', () => {
  test('a number that a workbook shows as 007 is not patient 7', async () => {
    const rows = await readWorklist(workbook([['Patient'], [{ shownAs000: 7 }], [7], [{ shownAs000: 1234 }]]));
    expect(rows.map(({ patient }) => patient)).toEqual(['007', '7', '1234']);
  });

  test('a label sheet keeps IDs as text and other columns as extras', async () => {
    const rows = [
      ['Study 12'],
      [],
      ['File name', 'Subject', 'Diagnosis', 'Taken'],
      ['a.csv', '007', 1, new Date('2024-03-01')],
    ];
    expect(await readLabelSheet(workbook(rows))).toEqual([
      {
        file: null,
        patient: '007',
        sample: null,
        replicate: null,
        label: '1',
        extras: { 'File name': 'a.csv', Taken: '2024-03-01' },
        source: 'row 4',
      },
    ]);
  });

  test('a worklist gives each field, and settles the order of dates from the whole column', async () => {
    const text =
      'PATIENT_ID;Sample;First name;Surname;NHS number;DOB\r\n007;S1;Zoë;李;943 476;03/04/1980\r\n;;;;;\r\n7;;;;;25/12/1975\r\n8;;;;;5 Mar 1960';
    expect(await readWorklist(bytesOf(text))).toMatchObject([
      { patient: '007', sample: 'S1', name: 'Zoë 李', secondId: '943 476', dateOfBirth: '1980-04-03', source: 'row 2' },
      { patient: '7', sample: null, name: null, secondId: null, dateOfBirth: '1975-12-25', source: 'row 4' },
      { patient: '8', sample: null, name: null, secondId: null, dateOfBirth: '1960-03-05', source: 'row 5' },
    ]);
  });

  test('folds and extras are found by patient in any letter case', async () => {
    expect(await readFolds(bytesOf('Patient;repeat1;repeat2\nn1;1;2\nN2;2;1\n'))).toEqual([
      {
        name: 'repeat1',
        foldOf: new Map([
          ['N1', 1],
          ['N2', 2],
        ]),
      },
      {
        name: 'repeat2',
        foldOf: new Map([
          ['N1', 2],
          ['N2', 1],
        ]),
      },
    ]);
    expect(await readExtrasSheet(bytesOf('patient,Age\nn1,54\n'))).toEqual(new Map([['N1', { Age: '54' }]]));
  });

  test.each([
    [readWorklist, 'patient,dob\nA,03/04/1980', /row 2.*day or the month first/],
    [readWorklist, 'patient,dob\nA,1980-02-30', /row 2.*not a date of birth/],
    [readWorklist, 'patient,sample\nA,S1\nB,s1', /has one patient in row 2 and another in row 3/],
    [readWorklist, 'patient,name\nA,Ann\na,Bob', /has one name in row 2 and another in row 3/],
    [readWorklist, 'patient,name\nA,Smith, Ann', /Row 2 has more cells/],
    [readWorklist, 'patient,name\nM\xfcller,Ann', /row 2.*CSV UTF-8/],
    [readWorklist, 'P1\nP2', /No heading says which column is the patient ID/],
    [readLabelSheet, 'patient,label,Label\nA,x,y\nB,y,y', /Both "label" and "Label \(Column C\)" could be the label/],
    [readLabelSheet, 'patient,label\nA,"x\nB,y', /row 2, a quotation mark/],
    [readLabelSheet, 'PK\x03\x04 broken', /not an .xlsx workbook/],
    [readFolds, 'patient,fold\nA,1\nB,', /row 3.*patient B/],
    [readFolds, 'patient,fold\nA,1\na,2', /second fold/],
  ])('%#: a fault is named', async (read, text, cause) => {
    await expect(read(Buffer.from(text, 'latin1'))).rejects.toThrow(cause);
  });

  test('a damaged table gives a result or a refusal', async () => {
    const originals = [...[TABLE, transposed(TABLE)].map((rows) => bytesOf(rows.join('\n'))), workbook(TABLE)];
    const changes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...bytesOf('\n\r",;\t0e-.\0 x'))), { maxLength: 5 });
    const readers = fc.constantFrom(readCohortTable, readLabelSheet, readWorklist, readFolds, readExtrasSheet);
    const check = async (original, read, edits, cut) => {
      const bytes = original.slice(0, cut ?? undefined);
      for (const [at, byte] of edits) bytes[at % bytes.length] = byte;
      await read(bytes).catch((error) => expect(isRefusal(error), error.stack).toBe(true));
    };
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...originals), readers, changes, fc.option(fc.nat(200), { freq: 2 }), check),
      { numRuns: 1500 },
    );
  });
});

test.each([',', '.'])('reads wavenumbers whose thousands are grouped by "%s", unless they all are', async (mark) => {
  const read = (...axis) => readCohortTable(bytesOf(`patient;label;${axis.join(';')}\nA;x;0;1;2\nB;y;1;3;2\n`));
  expect([...(await read(998, `1${mark}000`, `1${mark}002`)).axis]).toEqual([998, 1000, 1002]);
  expect([...(await read(`9${mark}500`, `10${mark}500`, `11${mark}500`)).axis]).toEqual([9.5, 10.5, 11.5]);
  await expect(read(`1${mark}000`, `1${mark}002`, `1${mark}004`)).rejects.toThrow('thousands separator');
});
