import { evenAxis, fileSpectrum, type Reader } from '../file-spectrum.ts';
import { checkShape } from '../limits.ts';
import { damaged, IncompleteFile } from '../refusals.ts';
import { ByteCursor, decodeText, SPACE } from './byte-cursor.ts';
import { checkLastNumber } from './last-number.ts';

/** The number of points, the first and last x, three small whole numbers, and then one y on each line. */
const OPENING = /^\s*\d+\s*[\r\n](\d+([.,]\d+)? *[\r\n]+){2}(\d+ *[\r\n]+){3}/;

export const readAgilentAsp: Reader = (bytes) => {
  if (!OPENING.test(decodeText(bytes.subarray(0, 120)))) return null;
  const cursor = new ByteCursor(bytes);
  cursor.use({ delimiter: SPACE, decimalComma: true });
  const skipEmptyLines = (): void => {
    while (!cursor.done && bytes[cursor.at] <= SPACE) cursor.at++;
  };
  const next = (): number => {
    skipEmptyLines();
    if (cursor.done) throw new IncompleteFile('it has fewer points than its first line says');
    if (!cursor.readCell() || !cursor.atLineEnd) throw damaged(`line ${cursor.lineAt(cursor.at)} is not one number`);
    return cursor.value;
  };
  const [points, first, last] = Array.from({ length: 6 }, next);
  checkShape(points);
  const y = Float64Array.from({ length: points }, next);
  skipEmptyLines();
  if (!cursor.done) throw damaged('it has more points than its first line says');
  checkLastNumber(bytes);
  return { format: 'other-text', spectra: [fileSpectrum({ technique: 'ftir', x: evenAxis(first, last, points), y })] };
};
