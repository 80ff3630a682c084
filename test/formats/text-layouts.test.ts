import { describe, expect, test } from 'vitest';
import { IncompleteFile, readSpectra } from '../../src-shared/formats/registry.ts';
import { toWorkingSpectrum } from '../../src-shared/spectrum/working-units.ts';
import { bytesOf, refusalOf } from './support.ts';

const axis = (first, step, points = 12) => Array.from({ length: points }, (_, i) => first + step * i);
const signal = (level, points = 12) => Array.from({ length: points }, (_, i) => level + ((i * 7) % 5));
const [X, A, B] = [axis(600.5, 20), signal(10.5), signal(20.5)];
const NM = X.map((shift) => (1e7 / (1e7 / 532 - shift)).toFixed(4));

function table(header, columns, { delimiter = ',', blank = '' } = {}) {
  const rows = Array.from({ length: Math.max(...columns.map(({ length }) => length)) }, (_, row) =>
    columns.map((column) => column[row] ?? blank).join(delimiter),
  );
  return `${[...header.map((line) => line.replaceAll(',', delimiter)), ...rows].join('\n')}\n`;
}

const read = (text) =>
  readSpectra(bytesOf(text)).spectra.map(({ x, y, ...fields }) => ({ ...fields, x: [...x], y: [...y] }));

describe('x,y,x,y pairs', () => {
  const short = [axis(610.5, 15, 7), signal(20.5, 7)];

  test.each([
    [[], [null, null]],
    [['cm-1,A,cm-1,A'], [null, null]],
    [
      ['P01_1,,P02_1,', 'cm-1,A,cm-1,A'],
      ['P01_1', 'P02_1'],
    ],
    [
      [',P01_1,,P02_1', 'Wavenumber,Abs,Wavenumber,Abs'],
      ['P01_1', 'P02_1'],
    ],
    [['Wavenumber,P01_1,Wavenumber,P02_1'], ['P01_1', 'P02_1']],
    [['P01_1,,P02_1,'], ['P01_1', 'P02_1']],
    [['x1,P01_1,x2,P02_1'], ['P01_1', 'P02_1']],
  ])('under %j are two spectra on their own grids', (header, titles) => {
    for (const delimiter of [',', ';', '\t']) {
      for (const pairs of [
        [X, A, X, B],
        [X, A, ...short],
        [...short, X, A],
        [X, A, X.toReversed(), B],
      ]) {
        expect(read(table(header, pairs, { delimiter }))).toMatchObject([
          { title: titles[0], x: pairs[0], y: pairs[1] },
          { title: titles[1], x: pairs[2], y: pairs[3] },
        ]);
      }
    }
  });

  test.each([
    ['no cells', table([], [X, A, ...short]).replaceAll(',,', '')],
    ['dashes', table([], [X, A, ...short], { blank: '--' })],
    ['a column between them', table([], [X, A, [], ...short])],
  ])('of different lengths may have %s', (_, text) => {
    expect(read(text)).toMatchObject([{ y: A }, { x: short[0], y: short[1] }]);
  });

  test('of whole numbers are not decimal commas', () => {
    const columns = [axis(600, 20), signal(1000), axis(600, 20), signal(2000)];
    expect(read(table([], columns)).map(({ y }) => y)).toEqual([columns[1], columns[3]]);
  });

  test('do not excuse a short row in other tables, or a cut', () => {
    expect(() => read(table([], [X, A, B.slice(0, 7), B.slice(0, 7)]).replaceAll(',,', ''))).toThrow(/Line 8 /);
    expect(() => read(table([], [X, A, X, B]).replace(`,${X[3]},${B[3]}`, ''))).toThrow(/Line 4 /);
    expect(refusalOf(() => read(table([], [X, A, X, B]).replace(/(,[^,]*){2}$/, '')))).toBeInstanceOf(IncompleteFile);
  });

  test('are not seen in spectra that merely rise', () => {
    expect(read(table([], [X, axis(700.5, 1), axis(710.5, 1), axis(720.5, 1)]))).toHaveLength(3);
  });
});

describe('headings', () => {
  test.each([
    [['XLabel,Wavenumber', 'YLabel,%Transmittance', 'FileType,1']],
    [['YLabel,%Transmittance', 'XLabel,Wavenumber']],
    [['X Units: Wavenumber', 'Y Units: %Transmittance']],
    [['Resolution,4 cm-1', 'Wavenumber,%Transmittance']],
  ])('%j give the units', (header) => {
    expect(read(table(header, [X, A]))).toMatchObject([{ xUnit: 'Wavenumber', yUnit: '%Transmittance', x: X, y: A }]);
  });

  test.each([
    [['X-Axis,P01_1,P02_1', 'rel. 1/cm,CCD cts,CCD cts'], 'CCD cts'],
    [['Serum study', 'Wavenumber,Absorbance,Absorbance', 'cm-1,a.u.,a.u.', ',P01_1,P02_1'], 'Absorbance'],
    [['Sample,P01_1,P02_1', '', 'cm-1,%T,%T'], '%T'],
  ])('%j give titles and a unit', (header, yUnit) => {
    expect(read(table(header, [X, A, B], { delimiter: '\t' }))).toMatchObject([
      { title: 'P01_1', yUnit, y: A },
      { title: 'P02_1', yUnit, y: B },
    ]);
  });

  test('keep their meaning beside a column of remarks', () => {
    const remarks = X.map((_, i) => (i % 3 ? '' : 'checked'));
    expect(read(table(['X-Axis,P1,P2,Remarks', 'cm-1,A,A'], [X, A, B, remarks]))).toMatchObject([
      { title: 'P1' },
      { title: 'P2' },
    ]);
    expect(read(table(['YLabel,%T,Remarks'], [X, A, remarks]))).toMatchObject([{ yUnit: '%T' }]);
    expect(read(table(['Laser,532,checked', 'nm,counts'], [NM, A, remarks]))).toMatchObject([{ technique: 'raman' }]);
    expect(read(table(['cm-1,A'], [X, A.with(0, 'NA'), remarks.with(0, '').with(1, 'checked')]))[0].y).toEqual(
      A.with(0, NaN),
    );
  });

  test('do not hide numbers behind a column of words', () => {
    expect(() => read(table(['cm-1,P1,Note,P2'], [X, A, X.map(() => 'ok'), B]))).toThrow(/Line 2 has "ok" between/);
  });

  test('are not a first row with a bad cell', () => {
    expect(() => read(table(['cm-1,%T,%T'], [X, A.with(0, '#DIV/0!'), B]))).toThrow(/Line 2 .*#DIV/);
  });

  test.each(['MATLAB export', '[2024-03-01] serum', '<untitled>'])(
    'such as %s are no signature of another format',
    (title) => {
      expect(read(table([title], [X, A]))).toMatchObject([{ x: X, y: A }]);
    },
  );

  test.each([
    ['A', 'B'],
    ['S', 'T'],
    ['ATR01_1', 'ATR02_1'],
    ['INT-01_1', 'INT-02_1'],
    ['Reference', 'Raman_1'],
    ['Atreya', 'Countess'],
    ['Arbab_1', 'Ann_1'],
  ])('that only sound like a unit, as %s and %s do, are titles', (...titles) => {
    const expected = titles.map((title) => ({ title, yUnit: 'unstated', technique: null }));
    expect(read(table([`Wavenumber,${titles}`], [X, A, B]))).toMatchObject(expected);
    expect(read(table([`x,${titles[0]},x,${titles[1]}`], [X, A, X, B]))).toMatchObject(expected);
  });

  test('keep a unit that is spelt out, or that stands beside its background', () => {
    expect(read(table(['cm-1,Absorbance 1,P2'], [X, A, B]))[0].yUnit).toBe('Absorbance 1');
    expect(read(table(['cm-1,A,Background'], [X, A, B]))).toMatchObject([{ yUnit: 'A', y: A }]);
  });

  test.each(['Laser Wavelength,785', 'Resolution (cm-1),4', 'Time,12:30:05', 'Start wavenumber,600.5'])(
    'are not a setting such as %s',
    (setting) => {
      const plain = { title: null, x: X, y: A };
      expect(read(table([setting, 'Raman shift,Intensity'], [X, A]))).toMatchObject([
        { ...plain, xUnit: 'Raman shift' },
      ]);
      expect(read(table([setting], [X, A]))).toMatchObject([plain]);
    },
  );

  test('with NM in an ID do not make a UV/Vis spectrum', () => {
    expect(read(table(['Patient NM-02'], [X, A]))).toMatchObject([{ x: X, y: A }]);
  });

  test('that only sound like an axis are titles', () => {
    expect(read(table(['cm-1,Night shift,Film 10 um'], [X, A, B])).map(({ y }) => y)).toEqual([A, B]);
  });
});

describe('several x columns', () => {
  const [pixels, absolute] = [axis(0, 1), X.map((shift) => (1e7 / 532 - shift).toFixed(3))];

  test.each([
    [['Pixel,Wavelength,Wavenumber,Raman shift,Raw,Dark,Processed'], [pixels, NM, absolute, X, B, B, A]],
    [['Raman Shift (cm-1),Wavelength (nm),Intensity'], [X, NM, A]],
    [['Wavelength,Intensity,Raman shift'], [NM, A, X]],
    [['Pixel,x,y'], [axis(40, 1), X, A]],
    [['Wavelength (um),Wavenumber (cm-1),Absorbance'], [X.map((x) => (1e4 / x).toFixed(4)), X, A]],
    [['Intensity,Raman shift'], [A, X]],
    [[], [pixels, NM, X, A]],
  ])('under %j give one spectrum in cm-1', (header, columns) => {
    expect(read(table(header, columns))).toMatchObject([{ x: X, y: A }]);
  });

  test('pixels alone are refused', () => {
    expect(() => read(table(['Pixel,Intensity'], [pixels, A]))).toThrow('only pixel or row numbers');
    const shifts = pixels.map((pixel) => 3.87 * pixel - 9.5);
    expect(read(table(['Pixel,Intensity'], [shifts, A]))).toEqual(read(table(['x,Intensity'], [shifts, A])));
  });
});

describe('an axis in nm', () => {
  test.each([
    [['Laser Wavelength,532.0', 'Wavelength,Intensity']],
    [['# Laser: 532 nm', 'wavelength_nm,counts']],
    [['Raman spectrum', 'Excitation wavelength (nm)=532', 'nm,Intensity']],
    [['#Acq. time (s)=1', '#Laser (nm)=532', '#AxisUnit[1]=nm']],
    [['ENLIGHTEN Version,2.1', 'Laser Wavelength,532', 'Wavelength,Processed']],
  ])('under %j becomes Raman shift', (header) => {
    expect(read(table(header, [NM, A]))).toMatchObject([
      { technique: 'raman', x: X.map((shift) => expect.closeTo(shift, 2)), y: A },
    ]);
  });

  test('beside pixels becomes Raman shift', () => {
    const [{ x }] = read(table(['Laser Wavelength,532', 'Pixel,Wavelength,Intensity'], [axis(0, 1), NM, A]));
    expect(x).toEqual(X.map((shift) => expect.closeTo(shift, 2)));
  });

  test.each([
    [['wavelength_nm,value'], /UV\/Vis/],
    [['XLabel,Nanometers', 'YLabel,Absorbance'], /UV\/Vis/],
    [['Wave,Sample', '[nm],[counts]'], /UV\/Vis/],
    [['SpectraSuite Data File', '>>>>>Begin Processed Spectral Data<<<<<'], /UV\/Vis/],
    [['UV-1800 spectrum of serum'], /UV\/Vis/],
    [['Excitation wavelength,500', 'nm,Intensity'], /UV\/Vis/],
    [['Laser Wavelength,532', 'nm,Absorbance'], /UV\/Vis/],
    [['Laser Wavelength,325', 'nm,Intensity'], /luminescence/],
    [['ENLIGHTEN Version,2.1', 'Laser Wavelength,0', 'Wavelength,Processed'], /Wasatch.*laser/],
    [['X-Axis,Spectrum 1', 'nm,CCD cts'], /WITec.*in nm.*rel\. 1\/cm/],
  ])('under %j is refused', (header, cause) => {
    expect(refusalOf(() => read(table(header, [NM, A]))).message).toMatch(cause);
  });
});

test.each([
  [['ENLIGHTEN Version,4.1', 'Label,P1_1,P2_1', 'Wavenumber,Processed,Processed']],
  [['File Version,BWSpec4.1', 'Raman Shift,Dark Subtracted #1,Dark Subtracted #2']],
])('a session under %j is refused, unless its first spectrum is already stored', (header) => {
  const text = table(header, [X, A, B]);
  expect(refusalOf(() => read(text)).message).toMatch(/holds 2 spectra.*file of its own/);
  expect(readSpectra(bytesOf(text), 1).spectra.map(({ y }) => [...y])).toEqual([A]);
});

describe('grouped thousands', () => {
  const grouped = (values, mark) => values.map((value) => String(value).replace(/\B(?=\d{3}\b)/, mark));
  const [whole, counts] = [axis(900, 20), signal(998)];

  test.each([' ', '\u00a0', '\u202f', "'"])('with %j are refused as such', (mark) => {
    for (const delimiter of [',', ';', '\t', ' ']) {
      for (const columns of [
        [grouped(whole, mark), A],
        [grouped(whole, mark).toReversed(), A],
        [whole, grouped(counts, mark)],
        [whole, grouped(signal(1000), mark)],
      ]) {
        const text = table(['x,y'], columns, { delimiter });
        expect(refusalOf(() => read(text)).message, text).toMatch('without thousands separators');
      }
    }
  });

  test.each([',', '.'])('with %j are not read as decimals among whole numbers', (mark) => {
    const text = table([], [whole, grouped(counts, mark)], { delimiter: '\t' });
    expect(refusalOf(() => read(text)).message).toMatch('without thousands separators');
  });

  test('are not small numbers between spaces, nor a band of 3 decimals that clips', () => {
    expect(read(table([], [axis(100, 20), signal(100)], { delimiter: ' ' }))).toMatchObject([{ y: signal(100) }]);
    const y = [1.016, 999, 450.125, 2.5, ...signal(1, 8)];
    expect(read(table([], [whole, y]))).toMatchObject([{ y }]);
  });
});

describe('NA', () => {
  const cropped = [...Array(9).fill('NA'), ...A.slice(9)];

  test('at the top of a column blanks it, and the headings still count', () => {
    const blanked = cropped.map(Number);
    expect(read(table(['cm-1,%T'], [X, cropped]))).toMatchObject([{ yUnit: '%T', x: X, y: blanked }]);
    expect(read(table(['cm-1,P1,P2'], [X, B, cropped]))).toMatchObject([{ y: B }, { title: 'P2', y: blanked }]);
  });

  test('outside the region of a detector is left out', () => {
    const text = table(['ENLIGHTEN Version,4.1', 'Pixel,Wavenumber,Processed'], [axis(0, 1), X, cropped]);
    expect(read(text)).toMatchObject([{ x: X.slice(9), y: A.slice(9) }]);
  });
});

describe('a stitched scan', () => {
  const scan = (x) => table([], [x, x.map((_, i) => i + 0.5)]);

  test.each([
    ['repeats an x', [...axis(100, 2, 20), ...axis(138, 2, 20)], axis(100, 2, 39)],
    ['overlaps', [...axis(100, 2, 20), ...axis(131, 2, 20)], [...axis(100, 2, 20), ...axis(139, 2, 16)]],
  ])('that %s is read whole, and analysed on a rising axis', (_, x, rising) => {
    for (const stored of [x, x.toReversed()]) {
      const [spectrum] = readSpectra(bytesOf(scan(stored))).spectra;
      expect([...spectrum.x]).toEqual(stored);
      const working = toWorkingSpectrum(spectrum, { technique: null, unit: 'counts' });
      expect([...working.x]).toEqual(rising);
      expect([...working.y].map((row) => stored[row - 0.5])).toEqual(rising);
    }
  });

  test.each([
    ['two scans in one column', [...axis(100, 2, 20), ...axis(100, 2, 20)]],
    ['a mistyped high x', axis(100, 2, 80).with(30, 190)],
    ['a mistyped low x', axis(100, 2, 80).with(30, 130)],
    ['x rounded too coarsely', axis(100, 0.5, 80).map(Math.floor)],
  ])('is not %s', (_, x) => {
    expect(() => read(scan(x))).toThrow('rise or fall steadily');
  });
});

test.each(['Absorbance,SD', 'Mean,Standard deviation', 'Intensity,Error'])(
  'of "%s", the spread is no spectrum',
  (headings) => {
    const text = [`Wavenumber,${headings}`, ...X.map((x, i) => `${x},${A[i]},${B[i]}`)].join('\n');
    expect(readSpectra(bytesOf(text)).spectra.map(({ y }) => [...y])).toEqual([A]);
  },
);
