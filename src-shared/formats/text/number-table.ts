import { Refusal } from '../../refusal.ts';
import { checkCount, checkShape, MAX_POINTS } from '../limits.ts';
import { IncompleteFile, quoted } from '../refusals.ts';
import { ByteCursor, COMMA, decodeText, type Dialect } from './byte-cursor.ts';
import { checkLastNumber } from './last-number.ts';
import { COMMENT, dialectOf, EMPTY_ROW, isRow, NUMBERS_ONLY, splitHeadings, withoutNote } from './row-shapes.ts';

/** A text export: lines of anything, then rows of numbers, then perhaps more lines of anything. */
export interface NumberTable {
  header: string[];
  /** The cells of the last header line that has any, which may name the columns. */
  headings: string[];
  dialect: Dialect;
  /** NaN stands for an empty or blanked cell. */
  columns: Float64Array[];
}

const MAX_TEXT_LINES = 2000;
const LINE_SAMPLE_BYTES = 2000;
const SAMPLE_ROWS = 8;

/** Passes the header, and leaves the cursor on the first of a run of rows. Lone numeric lines belong to the header. */
function findRows(cursor: ByteCursor): { header: string[]; rows: string[] } | null {
  const header: string[] = [];
  let rows: string[] = [];
  let start = cursor.at;
  while (!cursor.done && rows.length < SAMPLE_ROWS && header.length < MAX_TEXT_LINES) {
    const lineStart = cursor.at;
    const line = cursor.readLine(LINE_SAMPLE_BYTES);
    if (isRow(withoutNote(line))) {
      if (rows.length === 0) start = lineStart;
      rows.push(withoutNote(line));
    } else if (rows.length === 0) {
      header.push(line);
    } else if (!EMPTY_ROW.test(line)) {
      if (rows.length > 1 || /^[\s"]*[-+]?[\d.,]+"?[,;\t]/.test(line)) break;
      header.push(...rows, line);
      rows = [];
    }
  }
  cursor.at = start;
  return rows.length > 0 ? { header, rows } : null;
}

function readWidth(cursor: ByteCursor): number {
  const start = cursor.at;
  let width = 0;
  for (let cell = 1; !cursor.atLineEnd && cell <= MAX_POINTS && cursor.readCell(); cell++) {
    if (!Number.isNaN(cursor.value) || cell === 2) width = cell;
  }
  cursor.at = start;
  return width;
}

/** Reused from file to file, because allocating it costs a tenth of the whole parse. */
const scratch = new Float64Array(2 ** 16);

/** Row after row in one array, which the next call may overwrite, and how many rows there are. */
function readRows(cursor: ByteCursor, width: number): { cells: Float64Array; rows: number } {
  let cells = scratch;
  let filled = 0;
  let interruption = -1;
  let textLines = 0;
  while (!cursor.done) {
    if (filled + width > cells.length) {
      const rows = filled / width;
      if (rows > 1) checkShape(Math.max(rows, width), Math.min(rows, width) - 1);
      const larger = new Float64Array(cells.length * 2 + width);
      larger.set(cells);
      cells = larger;
    }
    const reached = cursor.readPlainCells(cells, filled, cells.length, width);
    if (reached > filled) {
      if (interruption >= 0) throw badRow(cursor, interruption, width);
      filled = reached;
      continue;
    }

    const start = cursor.at;
    let column = 0;
    let numbers = 0;
    let tooWide = false;
    for (; !cursor.atLineEnd && cursor.readCell(); column++) {
      const { value } = cursor;
      if (column < width) cells[filled + column] = value;
      if (Number.isNaN(value)) continue;
      numbers++;
      tooWide ||= column >= width;
    }
    const endsInDelimiter =
      column === width - 1 &&
      cursor.atLineEnd &&
      !cursor.done &&
      !/\d/.test(String.fromCharCode(cursor.bytes[cursor.at - 1]));
    if (endsInDelimiter) cells[filled + column++] = NaN;

    if (cursor.atLineEnd && numbers === 0) {
      cursor.passLineEnd();
    } else if (column >= width && numbers > 0 && !tooWide) {
      if (interruption >= 0) throw badRow(cursor, interruption, width);
      filled += width;
      cursor.readLine(0);
    } else {
      cursor.at = start;
      const line = cursor.readLine(LINE_SAMPLE_BYTES);
      if (/^[\s"]*[-+]?[.\d]/.test(line) && interruption < 0) throw badRow(cursor, start, width);
      checkCount(++textLines, MAX_TEXT_LINES, 'lines of text');
      if (interruption < 0 && !COMMENT.test(line)) interruption = start;
    }
  }
  return { cells, rows: filled / width };
}

function badRow(cursor: ByteCursor, start: number, width: number): Refusal {
  cursor.at = start;
  const text = cursor.readLine(LINE_SAMPLE_BYTES);
  const line = cursor.lineAt(start);
  if (cursor.lineAt(cursor.end) === line) return new IncompleteFile(`its last line stops at ${quoted(text)}`);
  return new Refusal(`Line ${line} should hold ${width} numbers like the others, but reads ${quoted(text)}.`);
}

/** Commas that part both cells and decimals are safe only while every row keeps all its digits. */
function checkCommaPairs(cursor: ByteCursor, rows: string[], dialect: Dialect): void {
  if (dialect.delimiter !== COMMA || !dialect.decimalComma || rows[0].includes('"')) return;
  const text = decodeText(cursor.bytes.subarray(0, cursor.end));
  const decimals = Array.from(text.matchAll(/^-?\d+,\d+,-?\d+,(\d+),*(?=[\r\n])/gm), (match) => match[1]);
  if (
    decimals.some((digits) => digits.length !== decimals[0].length) &&
    !decimals.some((digits) => /^0\d/.test(digits))
  ) {
    throw new Refusal(
      'Commas serve as both separator and decimal mark here, and a spreadsheet seems to have dropped zeros after them, so 98,07 cannot be told from 98,7. Export the spectrum again.',
    );
  }
}

/** A first row with a typing slip in it would otherwise pass for a title. */
function checkNoRowLost(header: string[], { delimiter }: Dialect): void {
  const line = header.at(-1) ?? '';
  const isNearlyRow = /^[\s"]*-?\d/.test(line) && line.replace(/[-+\d\s.,;"e]/gi, '').length === 1;
  if (isNearlyRow && line.includes(String.fromCharCode(delimiter))) {
    throw new Refusal(`Line ${header.length} should hold numbers like the next, but reads ${quoted(line)}.`);
  }
}

/** The one table reader behind every text export. Null if the file has no rows of numbers. */
export function readNumberTable(bytes: Uint8Array): NumberTable | null {
  const cursor = new ByteCursor(bytes);
  const found = findRows(cursor);
  if (!found) return null;
  const dialect = dialectOf(found.rows);
  cursor.use(dialect);
  const width = readWidth(cursor);
  if (width < 2) throw badRow(cursor, cursor.at, 2);
  checkNoRowLost(found.header, dialect);
  const { cells, rows } = readRows(cursor, width);
  if (cursor.sawPoint && cursor.sawComma) {
    throw new Refusal('The numbers mix decimal points and commas. Save the file without thousands separators.');
  }
  checkLastNumber(bytes);
  checkCommaPairs(cursor, found.rows, dialect);
  if (rows < 2) throw new IncompleteFile('it has only one row of numbers');
  checkShape(Math.max(rows, width), Math.min(rows, width) - 1);

  const columns = Array.from({ length: width }, (_, column) => {
    const values = new Float64Array(rows);
    for (let row = 0; row < rows; row++) values[row] = cells[row * width + column];
    return values;
  });
  const headingLine = found.header.findLast((line) => !EMPTY_ROW.test(line) && !NUMBERS_ONLY.test(line)) ?? '';
  return { header: found.header, headings: splitHeadings(headingLine, dialect), dialect, columns };
}
