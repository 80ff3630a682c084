import { COMMA, type Dialect, SPACE, TAB } from './byte-cursor.ts';

export const NUMBERS_ONLY = /^[\s"',;|]*[-+]?[.,]?\d(?:[-+\d\s.,;|"e]|#?nan|#?n\/?a(?!n)|inf)*$/i;
export const EMPTY_ROW = /^[\s",;|]*$/;
export const COMMENT = /^\s*"?([#;%]|\/\/|\$\$)/;
const COMMA_PAIRS = /^\s*"?[-+]?\d+,\d+(e[-+]?\d+)?"?,\s*"?([-+]?\d+,\d+(e[-+]?\d+)?|#?nan)"?[\s,]*$/i;

export const isRow = (line: string): boolean => NUMBERS_ONLY.test(line) && /[\d.][\s",;|]+[-+.\d#ni]/i.test(line);

/** Neither numbers nor blanks, so perhaps headings. */
export const isLabelRow = (line: string): boolean => !EMPTY_ROW.test(line) && !NUMBERS_ONLY.test(`0 ${line}`);

export function dialectOf(rows: string[]): Dialect {
  const sample = rows.join('\n');
  const delimiter = [';', '|', '\t'].find((mark) => rows[0].trim().includes(mark));
  if (delimiter === '\t' && !/\t\t/.test(rows[0].trim())) return { delimiter: TAB, decimalComma: true };
  if (delimiter && delimiter !== '\t') return { delimiter: delimiter.charCodeAt(0), decimalComma: true };
  if (/\d"?[ \t]+"?[-+.\d]/.test(rows[0])) return { delimiter: SPACE, decimalComma: true };
  const decimalComma = /"[-+]?\d+,\d/.test(sample) || rows.every((row) => COMMA_PAIRS.test(row));
  return { delimiter: COMMA, decimalComma };
}

/** Whether rows such as `600,1000,600,1100` are four whole numbers, and not two with decimal commas. */
export function areFourColumns(rows: string[], headingLine: string): boolean {
  if (rows[0].includes('"')) return false;
  const repeatsX = rows.every((row) => /^\s*(\d+),\d+,\s*\1,/.test(row));
  return repeatsX || headingLine.split(',').filter((cell) => cell.trim()).length === 4;
}

export function splitHeadings(line: string, { delimiter }: Dialect): string[] {
  const separator = delimiter === SPACE ? /\t+| {2,}|(?<!raman) (?![([])/i : String.fromCharCode(delimiter);
  const cells = (delimiter === SPACE ? line.trim() : line).split(separator);
  return cells.map((cell) =>
    cell
      .replace(/^[\s"#]+/, '')
      .replaceAll('"', '')
      .replaceAll('\u00a0', ' ')
      .trim(),
  );
}

/** A row without the remark that someone typed in a further column. */
export const withoutNote = (line: string): string =>
  line.replace(/[,;\t] ?"?(?!nan|inf|n\/?a["\s]*(?:[,;\t]|$))\p{L}.*$/iu, '');
