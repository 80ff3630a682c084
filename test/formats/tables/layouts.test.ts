import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { previewFiles, previewTable, readCohortFiles, readCohortTable, transposed } from '../../support/tables.ts';
import { workbook } from '../workbook.ts';
import { AXIS, csvOf, expectTheCohort, PLAIN, SPECTRA, tableOf } from './small-cohort.ts';

const plain = tableOf(PLAIN);
const body = plain.slice(1);
const prefixed = (prefix) =>
  tableOf(
    PLAIN,
    SPECTRA,
    AXIS.map((x) => prefix + x),
  );
const points = (cellsOf) => SPECTRA.flatMap((each) => AXIS.map((x, point) => cellsOf(each, x, each.y[point])));
const firstOnly = (field) => (each) => (each.replicate === 1 ? each[field] : '');
const numbered = (rows, corner = '') => rows.map((cells, row) => [row ? row - 1 : corner, ...cells]);

describe('a table reads the same', () => {
  test.each([
    ['with the row numbers of pandas', numbered(plain)],
    ['with the row names of R, and no heading over them', [plain[0], ...body.map((cells, row) => [row + 1, ...cells])]],
    ['with R’s X before each wavenumber', prefixed('X')],
    ['with a prefix of its own', prefixed('abs_')],
    [
      'with a unit after each wavenumber',
      tableOf(
        PLAIN,
        SPECTRA,
        AXIS.map((x) => `${x} cm⁻¹`),
      ),
    ],
    [
      'with a space in its thousands',
      tableOf(
        PLAIN,
        SPECTRA,
        AXIS.map((x) => `1\u00a0${String(x).slice(1)}`),
      ),
    ],
    ['with its labels last', plain.map(([patient, label, ...y]) => [patient, ...y, label])],
    ['with headings over the wavenumbers’ row', [['ID', 'Class', 'Absorbance'], ['', '', ...AXIS], ...body]],
    ['with a row of units', [plain[0], ['', '', ...AXIS.map(() => 'AU')], ...body]],
    [
      'with its points counted above the wavenumbers',
      [['patientID', 'class', ...AXIS.map((_, i) => `Var${i + 2}`)], ['shift', '', ...AXIS], ...body],
    ],
    ['as Quasar’s CSV', [['mS#who', 'cD#finding', ...AXIS.map((x) => `C#${x}`)].with(0, 'mS#patient'), ...body]],
    ['with each ID written once', tableOf({ patient: firstOnly('patient'), label: firstOnly('label') })],
    ['with each label written once', tableOf({ patient: 'patient', label: firstOnly('label') })],
    [
      'as Quasar’s table with no flags',
      [plain[0], ['string', 'discrete', ...AXIS.map(() => 'continuous')], [], ...body],
    ],
    [
      'with details that are headed by numbers',
      plain.map(([patient, label, ...y], row) => [patient, label, row ? 77 : 'X1', ...y, row ? 55 : 2021]),
    ],
    ['with its mean below', [...plain, [], ['Mean', 'case', ...SPECTRA[0].y]]],
    ['with a remark below', [...plain, [], ['Measured in March']]],
    ['in columns, under a title', [['Serum study', '2024'], [], ...transposed(plain), ['The end']]],
    [
      'in columns, with the row numbers of pandas',
      [
        ['', 'wavenumber', ...SPECTRA.map((each) => `${each.patient}`)],
        ['label', '', ...SPECTRA.map((each) => each.label)],
        ...transposed(plain)
          .slice(2)
          .map((cells, row) => [row, ...cells]),
      ],
    ],
    [
      'in columns, each beside its own wavenumbers',
      transposed(body.flatMap((cells, row) => [row ? ['cm-1', '', ...AXIS] : ['cm-1', 'label', ...AXIS], cells])),
    ],
    [
      'in long form',
      numbered([
        ['Subject', 'Rep', 'Class', 'Raman shift', 'Value'],
        ...points((each, x, y) => [each.patient, each.replicate, each.label, x, y]),
      ]),
    ],
    [
      'in long form with no replicates, as pivot_longer leaves it',
      [['patient', 'label', 'name', 'value'], ...points((each, x, y) => [each.patient, each.label, `X${x}`, y])],
    ],
    [
      'in hyperSpec’s long form',
      [['.wavelength', 'spc', 'patient', 'label'], ...points((each, x, y) => [x, y, each.patient, each.label])],
    ],
  ])('%s', async (_, rows) => {
    for (const delimiter of [',', ';', '\t']) expectTheCohort(await readCohortTable(csvOf(rows, delimiter)));
    expectTheCohort(await readCohortTable(workbook(rows)));
  });

  test('with spaces between its cells, as write.table saves it', async () => {
    const quoted = (cell) => (typeof cell === 'string' ? `"${cell}"` : cell);
    const rows = [plain[0].map(String), ...body.map((cells, row) => [String(row + 1), ...cells])];
    expectTheCohort(
      await readCohortTable(
        csvOf(
          rows.map((cells) => cells.map(quoted)),
          ' ',
        ),
      ),
    );
  });

  test('in either layout where its IDs and labels are all numbers', async () => {
    const spectra = SPECTRA.map((each) => ({
      ...each,
      patient: `1${each.patient.slice(1)}`,
      label: each.label === 'case' ? '1' : '0',
    }));
    const rows = tableOf({ ID: 'patient', Class: 'label' }, spectra);
    expectTheCohort(await readCohortTable(csvOf(rows)), spectra);
    expectTheCohort(await readCohortTable(csvOf(transposed(rows))), spectra);
  });
});

test('where both edges could be the wavenumbers, the user says which', async () => {
  const rows = csvOf(tableOf({ ID: (_, row) => 101 + row }));
  expect((await previewTable(rows)).preview.problem.question).toBe('layout');
  const { tables } = (await previewTable(rows, { layout: 'rows' })).preview;
  expect(tables[0].firstRows[0][0]).toBe('101');
});

test.each([
  [
    'thousands are grouped in its values',
    'patient,label,800,802,804\nA,x,990,"1,004","1,100"\nB,y,1,2,3',
    /row 2.*thousands/,
  ],
  ['its first wavenumber is an error', csvOf([plain[0].with(2, '#DIV/0!'), ...body]), /DIV\/0!" is not a wavenumber/],
  ['its first wavenumber has no heading', csvOf([plain[0].with(2, ''), ...body]), /"Column C" is not a wavenumber/],
  [
    'a column changes from point to point',
    csvOf([
      ['patient', 'label', 'pixel', 'wn', 'abs'],
      ...points((each, x, y) => [each.patient + each.replicate, each.label, x / 10, x, y]),
    ]),
    /row 2.*changes from point to point/,
  ],
  [
    'its first spectrum is all dashes',
    csvOf(plain.with(1, ['P01', 'control', ...AXIS.map(() => '-')])),
    /row 2, column "1000"/,
  ],
  ['its first point has an error', csvOf(transposed(plain.with(1, body[0].with(2, '#VALUE!')))), /row 3, column "B"/],
  [
    'its headings count the columns',
    csvOf(
      tableOf(
        PLAIN,
        SPECTRA,
        AXIS.map((_, i) => `V${i + 1}`),
      ),
    ),
    /needs its wavenumbers/,
  ],
  ['it has no wavenumbers', 'patient,label,age\nA,x,4', /needs its wavenumbers.*label sheet/],
])('a table is refused where %s', async (_, text, cause) => {
  await expect(readCohortTable(text)).rejects.toThrow(cause);
});

describe('a workbook', () => {
  const ofClass = (label, columns = { patient: 'patient' }) => ({
    name: label,
    rows: tableOf(
      columns,
      SPECTRA.filter((each) => each.label === label),
    ),
  });
  const halves = [SPECTRA.slice(0, 12), SPECTRA.slice(12)];

  test('gives every row that a merged cell covers its value', async () => {
    const rows = tableOf({ patient: 'patient', label: firstOnly('label'), site: (_, row) => (row ? '' : 'North') });
    const cohort = await readCohortTable(workbook({ rows: [['Title'], ...rows], merged: ['A1:O1', 'C3:C26'] }));
    expectTheCohort(cohort);
    expect(cohort.rows.map(({ extras }) => extras.site)).toEqual(SPECTRA.map(() => 'North'));
  });

  test('is read whole, and names the sheets that it leaves out', async () => {
    const sheets = [
      tableOf(PLAIN, halves[0]),
      transposed(tableOf({ 'Patient ID': 'patient', LABEL: 'label' }, halves[1])),
      [['Notes']],
      { rows: plain, state: 'hidden' },
    ];
    const cohort = await readCohortTable(workbook(...sheets));
    expectTheCohort(cohort);
    expect(cohort.rows.at(-1)).toMatchObject({ source: 'S2 column M', extras: { Sheet: 'S2' } });
    expect(cohort.notes).toEqual(['Sheets not used: "S3", "S4" (hidden).']);
  });

  test('may have a sheet for each class, but batches are not taken for classes', async () => {
    expectTheCohort(await readCohortTable(workbook(ofClass('case'), ofClass('control'))));
    const batches = workbook(...halves.map((half) => tableOf({ patient: 'patient' }, half)));
    expect((await previewTable(batches)).preview.problem.message).toMatch(/It could be "Sheet"/);
  });

  test('may keep the labels, and the patients, on a sheet of their own', async () => {
    const tube = (each) => `T${each.patient.slice(1)}x${each.replicate}`;
    const key = [['Sample', 'Donor', 'PCR'], ...SPECTRA.map((each) => [tube(each), each.patient, each.label])];
    expectTheCohort(await readCohortTable(workbook(key, tableOf({ Sample: tube }))));
  });

  test('with the same patients raw and processed needs a choice', async () => {
    const both = workbook(
      {
        name: 'Scaled',
        rows: tableOf(
          PLAIN,
          SPECTRA.map((each) => ({ ...each, y: each.y.map((y) => 2 * y) })),
        ),
      },
      { name: 'Raw', rows: plain },
    );
    await expect(readCohortTable(both)).rejects.toThrow('"Scaled" and "Raw" list the same IDs');
    await expect(readCohortTable(both, { sheets: ['Rew'] })).rejects.toThrow(
      'no sheet "Rew". The sheets are "Scaled", "Raw"',
    );
    expectTheCohort(await readCohortTable(both, { sheets: ['raw'] }));
  });

  test('whose sheets head their labels differently loses no rows as pending', async () => {
    const sheets = [tableOf(PLAIN, halves[0]), tableOf({ patient: 'patient', Group: 'label' }, halves[1])];
    await expect(readCohortTable(workbook(...sheets))).rejects.toThrow('no column "label" for S2 row 2');
  });
});

describe('a folder with no label sheet', () => {
  const exported = ({ y }) => csvOf(transposed([AXIS, y]));
  const filed = (pathOf) => Object.fromEntries(SPECTRA.map((each) => [pathOf(each), exported(each)]));

  test.each([
    ['a folder for each class', (each) => `${each.label}/${each.patient}_${each.replicate}.csv`],
    ['names of another kind', (each) => `study/${each.label}/${each.patient} (${each.replicate}).csv`],
    ['a folder for each patient in those', (each) => `${each.label}/${each.patient}/scan${each.replicate}.csv`],
    [
      'the class in each name',
      (each) => `${each.label}-${each.patient}-${each.replicate}.csv`,
      '{label}-{patient}-{replicate}',
    ],
  ])('is read with %s', async (_, pathOf, pattern) => {
    expectTheCohort(await readCohortFiles({ ...filed(pathOf), 'readme.txt': 'Notes' }, { pattern }));
  });

  test('may hold a table for each class that only names its columns', async () => {
    const ofClass = (label) =>
      csvOf(
        transposed(
          tableOf(
            { wavenumber: 'patient' },
            SPECTRA.filter((each) => each.label === label),
          ),
        ),
      );
    expectTheCohort(await readCohortFiles({ 'case.csv': ofClass('case'), 'control.csv': ofClass('control') }));
  });

  test('may hold a table for each class', async () => {
    const ofClass = (label) =>
      csvOf(
        tableOf(
          { patient: 'patient' },
          SPECTRA.filter((each) => each.label === label),
        ),
      );
    const { rows } = await readCohortFiles({ 'case.csv': ofClass('case'), 'control.csv': ofClass('control') });
    expect(rows.map(({ patient, label }) => `${patient} ${label}`).sort()).toEqual(
      SPECTRA.map(({ patient, label }) => `${patient} ${label}`),
    );
  });

  test('suggests a pattern, and takes neither days nor patients for classes', async () => {
    const problemOf = async (pathOf) => (await previewFiles(filed(pathOf))).preview.problem.message;
    expect(await problemOf((each) => `${each.label}_${each.patient}_${each.replicate}.csv`)).toMatch(
      '{label}_{patient}_{replicate}',
    );
    expect(
      await problemOf(
        (each) => `${each.patient < 'P05' ? 'Leeds' : 'York'}/${each.label}_${each.patient}_${each.replicate}.csv`,
      ),
    ).toMatch('could hold the label');
    expect(await problemOf((each) => `day ${each.replicate}/${each.patient}_${each.replicate}.csv`)).toMatch(
      'It could be "Folder"',
    );
    expect(await problemOf((each) => `${each.patient}/${each.patient}_${each.replicate}.csv`)).toMatch(
      'which column is the label',
    );
  });

  test('keeps patients apart whose names are their class and a number', async () => {
    const { preview } = await previewFiles(filed((each) => `${each.label}/${each.label}_${SPECTRA.indexOf(each)}.csv`));
    expect(preview.counts.patients).toBe(24);
  });
});

describe('a MATLAB file', () => {
  const matlab = (name) => readFileSync(join(import.meta.dirname, '../../fixtures/matlab', `${name}.mat`));

  test.each(['structure', 'in-columns', 'structure-array'])('saved as %s is read', async (name) => {
    expectTheCohort(await readCohortTable(matlab(name)));
  });

  test('names what it does not use', async () => {
    expect((await readCohortTable(matlab('structure'))).notes).toContain('Variables not used: laser.');
  });

  test('with a matrix for each class and no IDs needs the user to say that each spectrum is a patient', async () => {
    await expect(readCohortTable(matlab('matrix-per-class'))).rejects.toThrow(
      '"Spectrum number" makes each spectrum a patient',
    );
    const { rows, spectra } = await readCohortTable(matlab('matrix-per-class'), {
      columns: [['Spectrum number', 'patient']],
    });
    const read = rows.map(({ label }, row) => [spectra[row][0], label]).sort(([a], [b]) => a - b);
    expect(read).toEqual(SPECTRA.map(({ label, y }) => [y[0], label]));
  });

  test('is refused with its cause', async () => {
    await expect(readCohortTable(matlab('no-axis'))).rejects.toThrow(/vector of wavenumbers.*holds X, y/);
    await expect(readCohortTable(matlab('in-columns').subarray(0, 900))).rejects.toThrow('middle of a variable');
    await expect(readCohortTable(Buffer.from(matlab('structure')).fill(2, 125, 126))).rejects.toThrow("'-v7'");
  });

  test('gives a result or a problem however it is damaged', async () => {
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 4 });
    const check = async (name, changes) => {
      const bytes = new Uint8Array(matlab(name));
      for (const [at, byte] of changes) bytes[128 + (at % (bytes.length - 128))] = byte;
      const { preview, value } = await previewTable(bytes);
      expect(value === null).toBe(preview.problem !== null);
    };
    await fc.assert(fc.asyncProperty(fc.constantFrom('in-columns', 'structure-array'), edits, check), { numRuns: 300 });
  });
});

test('in long form, values that are headed "transmittance" are converted', async () => {
  const rows = points((each, x, y) => [each.patient, each.replicate, each.label, x, 10 ** -y]);
  const { spectra } = await readCohortTable(csvOf([['patient', 'rep', 'label', 'wn', 'Transmittance'], ...rows]));
  expect([...spectra[0]]).toEqual(SPECTRA[0].y.map((y) => expect.closeTo(y, 9)));
});
