import { describe, expect, test } from 'vitest';
import { BackgroundFile, IncompleteFile, readSpectra } from '../../src-shared/formats/registry.ts';
import { isRefusal } from '../../src-shared/refusal.ts';
import { compareAcquisitions } from '../../src-shared/spectrum/compare-acquisitions.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { toWorkingSpectrum } from '../../src-shared/spectrum/working-units.ts';
import { bytesOf, refusalOf } from './support.ts';
import { compoundJws, flatJws, opusFile } from './vendor-files.ts';

const first = (bytes) => readSpectra(bytes).spectra[0];
const INFRARED = { technique: 'ftir', unit: 'absorbance' };

describe.each([
  ['flat', flatJws],
  ['compound', compoundJws],
])('a %s JASCO file', (_, jws) => {
  const y = Array.from({ length: 1200 }, (_, i) => Math.fround(0.3 + 0.2 * Math.sin(i / 7)));
  const spectrum = { title: 'P01_1', first: 650, step: 0.964233, y };

  test('gives its values, and is one acquisition with its text export', () => {
    const read = first(jws(spectrum));
    expect(read).toMatchObject({ title: 'P01_1', technique: 'ftir', yUnit: 'ABSORBANCE', y: Float64Array.from(y) });
    const rows = y.map((value, i) => `${(650 + 0.964233 * i).toFixed(4)},${value.toPrecision(6)}\n`);
    const exported = first(bytesOf(`XUNITS,1/CM\nYUNITS,ABSORBANCE\nXYDATA\n${rows.join('')}`));
    expect(compareAcquisitions(toAcquisition(read, INFRARED), toAcquisition(exported, INFRARED))).toBe('same');
  });

  test.each([
    [{ channel: 0 }, { yUnit: '%T' }],
    [{ channel: 2 }, { yUnit: '%R' }],
    [{ axis: 0x10000101, channel: 14 }, { technique: 'raman' }],
  ])('with the codes %j is %j', (codes, fields) => {
    expect(first(jws({ ...spectrum, ...codes }))).toMatchObject(fields);
  });

  test.each([
    [{ axis: 0x10000103 }, /UV\/Vis/],
    [{ axis: 0x10000103, channel: 0x1001 }, /circular dichroism/],
    [{ axis: 0x10000103, channel: 14 }, /fluorescence/],
    [{ axis: 0x20000103 }, /time course/],
    [{ channel: 8 }, new BackgroundFile().message],
    [{ channel: 77 }, /Export it from Spectra Manager/],
  ])('with the codes %j is refused by name', (codes, cause) => {
    expect(refusalOf(() => first(jws({ ...spectrum, ...codes }))).message).toMatch(cause);
  });

  test('is incomplete wherever its values are cut off', () => {
    const bytes = jws(spectrum);
    for (let cut = 8; cut < bytes.length - 512; cut += 97)
      expect(
        refusalOf(() => first(bytes.subarray(0, cut))),
        `cut at ${cut}`,
      ).toBeInstanceOf(IncompleteFile);
  });
});

test('no changed link of an OLE container brings a hang or other values', () => {
  const y = Array.from({ length: 1100 }, (_, i) => i + 1);
  const whole = compoundJws({ title: 'P01_1', first: 650, step: 2, y });
  const directory = 512 * (whole.readUInt32LE(48) + 1);
  const table = Array.from({ length: whole.length / 512 }, (_, sector) => 512 + 4 * sector);
  const tree = [0, 1, 2, 3, 4].flatMap((entry) => [68, 72, 76].map((field) => directory + 128 * entry + field));
  let refused = 0;
  for (const at of [48, 60, 68, 76, 80, ...table, ...tree]) {
    for (let link = -3; link < 20; link++) {
      const bytes = Buffer.from(whole);
      bytes.writeInt32LE(link, at);
      try {
        expect(first(bytes).y, `${link} at ${at}`).toEqual(Float64Array.from(y));
      } catch (error) {
        if (!isRefusal(error)) throw error;
        refused++;
      }
    }
  }
  expect(refused).toBeGreaterThan(500);
});

describe('an OPUS file', () => {
  test.each([
    [0x100f, 'Absorbance', 0.5],
    [0x400f, 'ATR', 0.5],
    [0x4000400f, 'ATR', 0.5],
    [0x3c0f, 'log(1/R)', 0.5],
    [0x140f, 'Transmittance', Math.log10(2)],
    [0x300f, 'Reflectance', Math.log10(2)],
  ])('with a block of type %i is in %s', (type, yUnit, absorbance) => {
    const spectrum = first(opusFile(0x407, type));
    expect([spectrum.yUnit, spectrum.y[0]]).toEqual([yUnit, 1]);
    expect(toWorkingSpectrum(spectrum, INFRARED).y[1]).toBeCloseTo(absorbance);
  });

  test.each([
    [0x180f, 'Kubelka-Munk'],
    [0x440f, 'Photoacoustic'],
  ])('with a block of type %i is read as %s, and not taken for absorbance', (type, yUnit) => {
    expect(() => toWorkingSpectrum(first(opusFile(type)), INFRARED)).toThrow(`"${yUnit}" cannot be converted`);
  });

  test('gives absorbance before ATR, as stored results expect, and names what is no spectrum', () => {
    expect(first(opusFile(0x400f, 0x100f)).yUnit).toBe('Absorbance');
    expect(first(opusFile(0x2807)).technique).toBe('raman');
    expect(() => first(opusFile(0x4100f))).toThrow('derivative');
    expect(() => first(opusFile(0x50100f))).toThrow('series or map');
  });
});

describe('LabSpec XML', () => {
  const field = (id, text) => `<LSX ID="${id}">${text}</LSX>`;
  const xml = (unit, x, settings = '') =>
    bytesOf(`<?xml version="1.0"?>\n<LSX_Data><LSX_Tree>
      <LSX>${field('0x6D707974', 'Spectr')}${field('0x7C696E75', unit)}${field('0x7D6CD4DB', x)}</LSX>
      <LSX>${field('0x6D6D616E', 'Title')}${field('0x7D6C61DB', 'A &amp; B')}</LSX>${settings}</LSX_Tree>
      <LSX_Matrix><LSX_Row>5 6\n7</LSX_Row><LSX_Row>8 9 10</LSX_Row></LSX_Matrix></LSX_Data>`);

  test('has a spectrum in each row', () => {
    const { spectra } = readSpectra(xml('1/cm', '900 800 700'));
    expect(spectra.map(({ title, x, y }) => [title, ...x, ...y])).toEqual([
      ['A & B', 900, 800, 700, 5, 6, 7],
      ['A & B', 900, 800, 700, 8, 9, 10],
    ]);
    expect(() => first(xml('1/cm', '900 800'))).toThrow('its axis has 2');
  });

  test('in nm needs its laser', () => {
    const laser = `<LSX>${field('0x6D6D616E', 'Laser (nm)')}${field('0x8736F70', '500')}</LSX>`;
    expect(first(xml('nm', '500 512 625', laser)).x).toEqual(Float64Array.of(0, 468.75, 4000));
    expect(() => first(xml('nm', '500 512 625'))).toThrow(/LabSpec XML.*laser/);
  });
});

describe('JCAMP-DX with decimal commas', () => {
  const jcamp = (layout, data) =>
    bytesOf(`##TITLE=t\n##JCAMP-DX=4.24\n##FIRSTX=1000,5\n##LASTX=1002,5\n##NPOINTS=3\n##${layout}\n${data}\n##END=\n`);
  const [EVEN, PAIRS] = ['XYDATA=(X++(Y..Y))', 'XYPOINTS=(XY..XY)'];

  test.each([
    [EVEN, '1000,5 0,11 -0,02\n1002,5 3'],
    [EVEN, '1000,5+1,1E-01-0,02+3,0'],
    [PAIRS, '1000,5; 0,11\n1001,5; -0,02\n1002,5; 3'],
    [PAIRS, '1000,5,0,11\n1001,5,-0,02\n1002,5,3,0'],
  ])('reads %s %j', (layout, data) => {
    const { x, y } = first(jcamp(layout, data));
    expect([...x, ...y]).toEqual([1000.5, 1001.5, 1002.5, 0.11, -0.02, 3]);
  });

  test('keeps commas as separators where they add up, and names them where neither reading is sure', () => {
    expect([...first(jcamp(EVEN, '1000,11,12,13')).y]).toEqual([11, 12, 13]);
    expect(() => first(jcamp(PAIRS, '1000,0,11\n1001,0,12\n1002,0,13'))).toThrow('decimal commas');
  });
});
