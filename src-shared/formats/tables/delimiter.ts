import { greatest, sum } from 'd3-array';
import Papa from 'papaparse';
import { ByteCursor } from '../text/byte-cursor.ts';
import { heads, ROLES } from './headings.ts';
import type { Sheet } from './sheet.ts';
import { wavenumberIn } from './wavenumber-headings.ts';

/** Of equals the first wins, since commas also stand in names and numbers. */
const DELIMITERS = ['\t', ';', '|', ','];
const OPENING_BYTES = 2 ** 21;
const OPENING_LINES = 40;
const LINE_BYTES = 400;
/** Spaces also stand in names and headings, so they part cells only in a table of numbers. */
const SPACED_NUMBERS = /(?: +[-+]?\d[-+\d.e]*){8}/i;

const isUnderstood = (cell: string): boolean => !Number.isNaN(wavenumberIn(cell)) || heads(cell, ...ROLES);

/** The delimiter that gives the most numbers and known headings, and then the one that parts the most rows. */
export function delimiterOf({ csv, delimiter: known }: Sheet): string {
  if (known) return known;
  const cursor = new ByteCursor(csv.subarray(0, OPENING_BYTES));
  const lines = Array.from({ length: OPENING_LINES }, () => cursor.readLine(LINE_BYTES)).filter(Boolean);
  const candidates = lines.some((line) => SPACED_NUMBERS.test(line)) ? [...DELIMITERS, ' '] : DELIMITERS;
  const scoreOf = (delimiter: string): number =>
    sum(lines, (line) => {
      if (!line.includes(delimiter)) return 0;
      const [cells] = Papa.parse<string[]>(line, { delimiter, newline: '\n' }).data;
      return cells.length < 2 ? 0 : 1 + OPENING_LINES * cells.filter((cell) => isUnderstood(cell.trim())).length;
    });
  // A list of one column has none, and a comma then shows a name that lacks its quotes.
  const best = greatest(candidates, scoreOf) ?? ',';
  return scoreOf(best) > 0 ? best : ',';
}
