import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readDiagnoses } from '../../../src-shared/formats/tables/label-sheet.ts';
import { readWorklist } from '../../../src-shared/formats/tables/worklist.ts';
import { readCohortTable, readList, transposed } from '../../support/tables.ts';
import { workbook } from '../workbook.ts';
import { expectTheCohort, tableOf } from './small-cohort.ts';

const ways = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|', 'workbook'),
  decimal: fc.constantFrom('.', ','),
  quotesAll: fc.boolean(),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  byteOrderMark: fc.constantFrom('', '\ufeff'),
  letterCase: fc.constantFrom('toString', 'toUpperCase', 'toLowerCase'),
  titles: fc.constantFrom(
    [],
    [['Serum study, March; all patients']],
    [['Printed:', '2 March 2024'], ['Patient list'], []],
  ),
  emptyColumns: fc.constantFrom(0, 2),
  date: fc.constantFrom('iso', 'day-first', 'month-first', 'dotted', 'named', 'cell'),
});

function spelt(date, way) {
  const [year, month, day] = date.toISOString().slice(0, 10).split('-');
  const iso = `${year}-${month}-${day}`;
  return {
    iso,
    'day-first': `${day}/${month}/${year}`,
    'month-first': `${Number(month)}/${Number(day)}/${year}`,
    dotted: `${day}.${month}.${year}`,
    named: `${day}-${date.toUTCString().slice(8, 11)}-${year}`,
    cell: way.delimiter === 'workbook' ? date : `${iso} 00:00:00`,
  }[way.date];
}

function saved([headings, ...body], way, lay = (rows) => rows) {
  const cased = headings.map((heading) => (typeof heading === 'string' ? heading[way.letterCase]() : heading));
  const table = lay([
    cased,
    ...body.map((cells) => cells.map((cell) => (cell instanceof Date ? spelt(cell, way) : cell))),
  ]);
  const rows = [...way.titles, ...table.toSpliced(-1, 0, [])].map((cells) => [
    ...cells,
    ...Array(way.emptyColumns).fill(''),
  ]);
  if (way.delimiter === 'workbook') return workbook(rows);
  const written = (cell) => {
    const text = typeof cell === 'number' ? String(cell).replace('.', way.decimal) : cell;
    return way.quotesAll || text.includes(way.delimiter) ? `"${text}"` : text;
  };
  return way.byteOrderMark + rows.map((cells) => cells.map(written).join(way.delimiter)).join(way.lineEnd);
}

const holds = (check) => fc.assert(fc.asyncProperty(ways, check), { numRuns: 200 });

test('a cohort reads the same however it was saved', async () => {
  const table = tableOf({
    'Patient ID': 'patient',
    Replicate: 'replicate',
    Diagnosis: 'label',
    Taken: () => new Date('2024-03-25'),
  });
  await holds(async (way) => {
    expectTheCohort(await readCohortTable(saved(table, way)));
    expectTheCohort(await readCohortTable(saved(table, way, transposed)));
  });
});

test('so does a worklist', async () => {
  const people = [
    ['007', 'T 1', 'Lee, Ann', '1980-04-03'],
    ['7', 'T2', 'Zoë Chen', '1975-12-25'],
    ['P8', 'T3', 'Okafor, Bo', '2001-01-13'],
  ];
  const table = [
    ['Patient No', 'Tube ID', 'Name', 'Date of birth'],
    ...people.map((cells) => cells.with(3, new Date(cells[3]))),
  ];
  await holds(async (way) => {
    const entries = await readList(readWorklist, saved(table, way));
    expect(entries.map(({ patient, sample, name, dateOfBirth }) => [patient, sample, name, dateOfBirth])).toEqual(
      people,
    );
  });
});

test('so does a sheet of diagnoses', async () => {
  const found = [
    ['007', 'positive'],
    ['7', 'negative'],
    ['P8', 'positive, weak'],
  ];
  const table = [
    ['Subject', 'Result', 'Ct', 'Reported'],
    ...found.map((cells, row) => [...cells, 21.5 + row, new Date('2024-03-25')]),
  ];
  await holds(async (way) => {
    const rows = await readList(readDiagnoses, saved(table, way));
    expect(rows.map(({ patient, label }) => [patient, label])).toEqual(found);
  });
});
