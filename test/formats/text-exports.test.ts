import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { IncompleteFile, readSpectra } from '../../src-shared/formats/registry.ts';
import { bytesOf, refusalOf } from './support.ts';

const read = (text) => readSpectra(bytesOf(text)).spectra;
const values = (text) => read(text).map(({ x, y }) => [Array.from(x), Array.from(y)]);

const dialects = fc.record({
  delimiter: fc.constantFrom(',', ', ', ';', '; ', '\t', '\t\t', ' ', '    ', '|'),
  decimal: fc.constantFrom('.', ','),
  quote: fc.constantFrom('', '"'),
  lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
  byteOrderMark: fc.constantFrom('', '\ufeff'),
  title: fc.constantFrom([], ['Serum, day 2'], ['Exported 2024-03-01', '']),
  isHeaded: fc.boolean(),
  hasEmptyRows: fc.boolean(),
  hasTrailingDelimiter: fc.boolean(),
  hasFinalLineEnd: fc.boolean(),
  isFalling: fc.boolean(),
  notation: fc.constantFrom('toFixed', 'toExponential'),
});

describe('text as people save it', () => {
  test('every dialect gives back the numbers that were written', () => {
    const ordinates = fc.array(fc.integer({ min: -99999, max: 9999999 }), { minLength: 3, maxLength: 30 });
    fc.assert(
      fc.property(dialects, ordinates, (d, stored) => {
        const cells = stored.map((value, i) => [900.25 + 40.5 * i, value / 1e4].map((number) => number[d.notation](5)));
        if (d.isFalling) cells.reverse();
        const line = (row) =>
          row.map((cell) => d.quote + cell + d.quote).join(d.delimiter) + (d.hasTrailingDelimiter ? d.delimiter : '');
        const rows = cells.map((row) => line(row.map((cell) => cell.replace('.', d.decimal))));
        if (d.hasEmptyRows) rows.splice(1, 0, '', d.delimiter);
        const lines = [...d.title, ...(d.isHeaded ? [line(['cm-1', '%T'])] : []), ...rows];
        const [spectrum] = read(d.byteOrderMark + lines.join(d.lineEnd) + (d.hasFinalLineEnd ? d.lineEnd : ''));
        expect([Array.from(spectrum.x), Array.from(spectrum.y)]).toEqual(
          [0, 1].map((column) => cells.map((row) => Number(row[column]))),
        );
        expect(spectrum.yUnit).toBe(d.isHeaded ? '%T' : 'unstated');
      }),
      { numRuns: 1500 },
    );
  });

  test('numbers are rounded exactly as Number rounds them', () => {
    const texts = fc
      .tuple(
        fc.double({ min: -1e30, max: 1e30, noNaN: true }),
        fc.double({ min: -1e4, max: 1e4, noNaN: true }),
        fc.integer({ min: 1, max: 19 }),
      )
      .map(([wide, usual, digits]) => [
        wide.toExponential(digits),
        usual.toFixed(digits),
        (usual / 7 + 1 / 3).toPrecision(digits),
        String(wide),
      ]);
    fc.assert(
      fc.property(texts, (numbers) => {
        expect(values(numbers.map((text, i) => `${i + 0.5},${text}\n`).join(''))[0][1]).toEqual(numbers.map(Number));
      }),
      { numRuns: 500 },
    );
  });

  test('blanked and empty cells are NaN', () => {
    expect(values('1.5,2\n2.5,#NaN\n3.5,\n4.5,nan\n5.5,7\n')[0][1]).toEqual([2, NaN, NaN, NaN, 7]);
  });

  test('remarks in a further column are passed over, and a short last number is whole if zeros are dropped', () => {
    const [spectrum] = read('cm-1;A;Remarks\n800;0,11;checked\n802;0,12;\n804;0,13;noisy, 2 tries\n');
    expect([spectrum.yUnit, ...spectrum.y]).toEqual(['A', 0.11, 0.12, 0.13]);
    expect(values('800,0.11\n802,0.12\n804,0.1')[0][1]).toEqual([0.11, 0.12, 0.1]);
  });

  test('among numbers of free length, a last one that is far shorter than all the others is cut, unless it is padding', () => {
    const rows = Array.from(
      { length: 200 },
      (_, i) => `${800 + i},${Number((0.3 + Math.sin(i + 1) / 9).toPrecision(7))}\n`,
    );
    const lastOf = (text) => values(rows.join('') + text)[0][1].at(-1);
    expect(() => lastOf('1000,0.2')).toThrow('its last line stops at');
    expect(['1000,0.2\n', '1000,0.234567', '1000,0'].map(lastOf)).toEqual([0.2, 0.234567, 0]);
  });

  test('further columns are further spectra, and row numbers are not the axis', () => {
    expect(read('Wavenumber;P1_1;P1_2\n800;0,1;0,2\n802;0,3;0,4\n').map(({ title, y }) => [title, ...y])).toEqual([
      ['P1_1', 0.1, 0.3],
      ['P1_2', 0.2, 0.4],
    ]);
    expect(values(',x,y\n0,800,0.1\n1,802,0.3\n')).toEqual([
      [
        [800, 802],
        [0.1, 0.3],
      ],
    ]);
  });

  test('a Horiba series has its axis in the first row', () => {
    const axis = [100, 101, 102, 103, 104, 105, 106, 107, 108.5];
    const series = [axis.map((x) => x + 1000), axis.map((x) => x + 2000)];
    const text = `#Acq. time (s)=\t1\n\t${axis.join('\t')}\n0\t${series[0].join('\t')}\n1.5\t${series[1].join('\t')}\n`;
    expect(values(text)).toEqual(series.map((y) => [axis, y]));
  });

  test.each([
    ['800,0.1\n802,0.2\n804,oops\n806,0.4\n', /Line 3 .*804,oops/],
    ['800,0.1\n802,0.2\nsecond scan\n800,0.4\n802,0.5\n', /Line 3 .*second scan/],
    ['80O,0.1\n802,0.2\n804,0.3\n806,0.4\n', /Line 1 /],
    ['800,0.1\n802,0.2\n802,0.3\n804,0.4\n', /rise or fall steadily, but point 3/],
    ['4,001;0.5\n4,002;0.6\n4,003;0.7\n', /thousands separators/],
    ['4000,98,87\n3999,98,89\n3998,98,91\n', /decimal mark/],
    ['cm-1,%T\n4000,0,98,87\n3999,0,98,7\n3998,0,98,91\n', /dropped zeros/],
    ['Wavelength (nm),Abs\n400,0.1\n401,0.2\n', /UV\/Vis/],
    ['Dear colleague,\nplease find attached\n', /No spectrum/],
  ])('refuses %j', (text, cause) => {
    expect(refusalOf(() => read(text)).message).toMatch(cause);
  });

  test.each([
    '',
    '8.000000e+002,1.250000e-001\n8.020000e+002,1.260000e-001\n8.040000e+002,1.270000e-00',
    'cm-1,%T\n4000,00,98,87\n3999,00,98,80\n3998,00,98,9',
    '800.00,98.87\n802.00,98.89\n804.00,',
    `800.00,98.87\n802.00,98.89\n${'\0'.repeat(100)}`,
  ])('sees that %j is cut off', (text) => {
    expect(refusalOf(() => read(text))).toBeInstanceOf(IncompleteFile);
  });
});
