import { Refusal } from '../../refusal.ts';
import { parseTime } from '../acquisition-time.ts';
import { evenAxis, fileSpectrum, type FileSpectrum, type Reader } from '../file-spectrum.ts';
import { checkCount, checkShape, MAX_POINTS_IN_FILE, MAX_SPECTRA } from '../limits.ts';
import { IncompleteFile, notASample } from '../refusals.ts';
import { refuseOtherKinds } from '../units.ts';
import { BinaryFile } from './binary-file.ts';

const VERSIONS = { current: 0x4b, bigEndian: 0x4c, old: 0x4d };
const FLAGS = { shortValues: 0x01, several: 0x04, ownAxes: 0x40, unevenAxis: 0x80 };
const FLOAT_EXPONENT = -128;
const SUBHEADER = 32;

const X_UNITS: Record<number, string> = {
  0: '',
  1: 'Wavenumber (cm-1)',
  2: 'Micrometers (um)',
  3: 'Nanometers (nm)',
  4: 'Seconds',
  5: 'Minutes',
  6: 'Hz',
  9: 'Mass (m/z)',
  10: 'ppm',
  13: 'Raman Shift (cm-1)',
  22: 'Data points',
};
const Y_UNITS: Record<number, string> = {
  0: 'Arbitrary Intensity',
  1: 'Interferogram',
  2: 'Absorbance',
  3: 'Kubelka-Munk',
  4: 'Counts',
  10: 'Log(1/R)',
  12: 'Intensity',
  13: 'Relative Intensity',
  128: 'Transmission',
  129: 'Reflectance',
  130: 'Single Beam',
};

type Values = Pick<FileSpectrum, 'x' | 'y' | 'yFactor'>;

function units(xCode: number, yCode: number): Pick<FileSpectrum, 'xUnit' | 'yUnit'> {
  if (!(xCode in X_UNITS)) throw notASample(`SPC data with the x unit code ${xCode}`);
  const [xUnit, yUnit] = [X_UNITS[xCode], Y_UNITS[yCode] ?? `SPC unit code ${yCode}`];
  refuseOtherKinds(xUnit, yUnit);
  return { xUnit, yUnit };
}

function readCurrentValues(file: BinaryFile): Values[] {
  const has = (flag: number): boolean => (file.u8(0) & flag) !== 0;
  const count = has(FLAGS.several) ? file.u32(24) : 1;
  checkCount(count, MAX_SPECTRA, 'spectra');
  let at = 512;
  const readAxis = (points: number): Float64Array => file.values((at += 4 * points) - 4 * points, points);
  let sharedAxis: Float64Array | null = null;
  if (!has(FLAGS.ownAxes)) {
    checkShape(file.u32(4), count);
    file.require(at, 2 * file.u32(4) * count);
    sharedAxis = has(FLAGS.unevenAxis) ? readAxis(file.u32(4)) : evenAxis(file.f64(8), file.f64(16), file.u32(4));
  }

  let total = 0;
  return Array.from({ length: count }, () => {
    const exponent = has(FLAGS.several) && file.i8(3) !== FLOAT_EXPONENT ? file.i8(at + 1) : file.i8(3);
    const points = sharedAxis?.length ?? file.u32(at + 16);
    checkShape(points);
    checkCount((total += points), MAX_POINTS_IN_FILE, 'points in all');
    at += SUBHEADER;
    const x = sharedAxis ?? readAxis(points);
    const isFloat = exponent === FLOAT_EXPONENT;
    const size = !isFloat && has(FLAGS.shortValues) ? 2 : 4;
    const yFactor = isFloat ? 0 : 2 ** (exponent - 8 * size);
    const readScaled = (offset: number): number => yFactor * (size === 2 ? file.i16(offset) : file.i32(offset));
    const y = file.values(at, points, size, isFloat ? undefined : readScaled);
    at += points * size;
    return { x, y, yFactor };
  });
}

function readCurrent(file: BinaryFile): FileSpectrum[] {
  const stamp = file.u32(32);
  const clock = `${(stamp >>> 6) & 31}:${String(stamp & 63).padStart(2, '0')}`;
  const shared = {
    ...units(file.u8(28), file.u8(29)),
    ...parseTime(`${String(stamp >>> 20).padStart(4, '0')}/${(stamp >>> 16) & 15}/${(stamp >>> 11) & 31} ${clock}`),
    title: file.text(88, 130),
  };
  return readCurrentValues(file).map((values) => fileSpectrum({ ...shared, ...values }));
}

/** The old layout does not count its spectra, and swaps the halves of each value. */
function readOld(file: BinaryFile, length: number): FileSpectrum[] {
  const start = 224;
  const shared = { ...units(file.u8(16), file.u8(17)), title: file.text(64, 130) };
  const [points, isSeveral] = [file.f32(4), (file.u8(0) & FLAGS.several) !== 0];
  checkShape(points);
  const stride = SUBHEADER + 4 * points;
  const count = isSeveral ? (length - start) / stride : 1;
  if (!Number.isInteger(count) || count < 1) throw new IncompleteFile('it stops inside a spectrum');
  checkShape(points, count);
  const x = evenAxis(file.f32(8), file.f32(12), points);
  return Array.from({ length: count }, (_, index) => {
    const at = start + index * stride;
    const yFactor = 2 ** ((isSeveral ? file.i8(at + 1) : file.i16(2)) - 32);
    const y = file.values(
      at + SUBHEADER,
      points,
      4,
      (offset) => yFactor * ((file.u16(offset) << 16) | file.u16(offset + 2)),
    );
    return fileSpectrum({ ...shared, x, y, yFactor });
  });
}

/** Galactic SPC. One byte is its only signature, so text and ZIP archives ("PK") must be ruled out. */
export const readGalacticSpc: Reader = (bytes) => {
  const version = bytes[1];
  if (!Object.values(VERSIONS).includes(version) || !bytes.subarray(0, 32).includes(0)) return null;
  if (bytes[0] === 0x50 || (bytes[0] === 0x4d && version === 0x4d)) return null;
  if (version === VERSIONS.bigEndian)
    throw new Refusal('This seems to be a big-endian SPC file, which Amide does not read.');
  const file = new BinaryFile(bytes);
  return { format: 'spc', spectra: version === VERSIONS.old ? readOld(file, bytes.length) : readCurrent(file) };
};
