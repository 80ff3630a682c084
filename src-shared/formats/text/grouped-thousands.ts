import { Refusal } from '../../refusal.ts';
import { quoted } from '../refusals.ts';
import { decodeText } from './byte-cursor.ts';

const REMEDY = 'Save the file without thousands separators.';
/** A plain space may also part two cells, but a cell does not begin with a needless zero. */
const GROUPED = /\d[\u00a0\u202f'’]\d{3}(?!\d)|(?<![\d.])[1-9]\d{0,2} 0\d\d(?!\d)/;
const ROW = /^[-+\d\s.,;|"'’e]+$/i;

export const mixedMarks = (): Refusal => new Refusal(`The numbers mix decimal points and commas. ${REMEDY}`);

/** Refuses rows such as `1 016;0,25` and `1'016;0.25`. */
export function checkNoSpacedThousands(bytes: Uint8Array): void {
  const text = decodeText(bytes);
  if (!GROUPED.test(text)) return;
  const lines = text.split(/\r\n?|\n/);
  const index = lines.findIndex((line) => ROW.test(line) && GROUPED.test(line));
  if (index >= 0) throw new Refusal(`Line ${index + 1} groups its digits, in ${quoted(lines[index])}. ${REMEDY}`);
}

/** Counts written `998` and `1,016` would be read as 998 and 1.016. No spectrum jumps so, with only its high values whole. */
export function checkNoMarkedThousands(values: Float64Array): void {
  const couldBeGrouped = (value: number): boolean =>
    Number.isInteger(value) ? value < 1000 : value > 1 && value < 100 && Number(value.toFixed(3)) === value;
  if (!values.every(couldBeGrouped)) return;
  const isJump = (high: number, low: number): boolean => high >= 500 && low < 2 && !Number.isInteger(low);
  const row = values.findIndex((value, i) => isJump(value, values[i + 1]) || isJump(values[i + 1], value));
  if (row >= 0)
    throw new Refusal(`${values[row]} is followed by ${values[row + 1]}, so thousands seem to be grouped. ${REMEDY}`);
}
