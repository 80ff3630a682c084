import { isRefusal, Refusal } from '../../refusal.ts';
import { type Edition, FIRST_EDITION } from '../edition.ts';
import { checkCount, checkShape, MAX_POINTS } from '../limits.ts';
import { IncompleteFile, quoted } from '../refusals.ts';
import { ByteCursor, COMMA, decodeText, type Dialect, SPACE } from './byte-cursor.ts';
import { checkNoMarkedThousands, checkNoSpacedThousands, mixedMarks } from './grouped-thousands.ts';
import { checkLastNumber } from './last-number.ts';
import {
  areFourColumns,
  COMMENT,
  dialectOf,
  EMPTY_ROW,
  isLabelRow,
  isRow,
  splitHeadings,
  withoutNote,
} from './row-shapes.ts';

/** A text export: lines of anything, then rows of numbers, then perhaps more lines of anything. */
export interface NumberTable {
  header: string[];
  /** The cells of the last header line that has any, which may name the columns. */
  headings: string[];
  dialect: Dialect;
  /** NaN stands for an empty or blanked cell. */
  columns: Float64Array[];
  /** Set if the last columns stop early, which is a fault unless they have an x of their own. */
  shortRow: Refusal | null;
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

/** The cells of the first row: up to its last number, and with the blank ones after that. */
function readWidths(cursor: ByteCursor): { width: number; widest: number } {
  const start = cursor.at;
  let [width, cells] = [0, 0];
  while (!cursor.atLineEnd && cells < MAX_POINTS && cursor.readCell()) {
    if (++cells === 2 || !Number.isNaN(cursor.value)) width = cells;
  }
  const widest = cells + Number(cursor.atLineEnd && cursor.followsDelimiter);
  cursor.at = start;
  return { width, widest };
}

interface Rows {
  /** Row after row in one array, which the next call may overwrite. */
  cells: Float64Array;
  rows: number;
  width: number;
  shortRow: Refusal | null;
}

/** Reused from file to file, because allocating it costs a tenth of the whole parse. */
const scratch = new Float64Array(2 ** 16);

function readRows(cursor: ByteCursor, width: number, widest: number): Rows {
  const firstRow = cursor.at;
  let short: { refusal: Refusal; cells: number } | null = null;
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
      if (short) throw short.refusal;
      filled = reached;
      continue;
    }

    const start = cursor.at;
    let column = 0;
    let numbers = 0;
    let needed = 0;
    for (; !cursor.atLineEnd && cursor.readCell(); column++) {
      const { value } = cursor;
      if (column < width) cells[filled + column] = value;
      if (Number.isNaN(value)) continue;
      numbers++;
      needed = column + 1;
    }
    const tooWide = needed > width;
    if (tooWide && widest > width) {
      // The first row's blank cells were columns after all. Doubling keeps the fresh starts few.
      cursor.at = firstRow;
      return readRows(cursor, Math.min(widest, width < 16 ? needed : 2 * needed), widest);
    }
    const endsInDelimiter =
      column === width - 1 &&
      cursor.atLineEnd &&
      !cursor.done &&
      !/\d/.test(String.fromCharCode(cursor.bytes[cursor.at - 1]));
    if (endsInDelimiter) cells[filled + column++] = NaN;

    if (cursor.atLineEnd && numbers === 0) {
      cursor.passLineEnd();
    } else if (cursor.atLineEnd && column < width && numbers >= 2 && width >= 4 && interruption < 0) {
      if (short && column > short.cells) throw short.refusal;
      const refusal: Refusal = short?.refusal ?? badRow(cursor, start, width);
      // A file that is cut off also has a short row, with no line end.
      if (refusal instanceof IncompleteFile) throw refusal;
      short = { refusal, cells: column };
      cells.fill(NaN, filled + column, (filled += width));
      cursor.at = start;
      cursor.readLine(0);
    } else if (column >= width && numbers > 0 && !tooWide) {
      if (interruption >= 0) throw badRow(cursor, interruption, width);
      if (short && cells.subarray(filled + short.cells, filled + width).some(Number.isFinite)) throw short.refusal;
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
  return { cells, rows: filled / width, width, shortRow: short?.refusal ?? null };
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

const lostRow = (header: string[]): Refusal =>
  new Refusal(`Line ${header.length} should hold numbers like the next, but reads ${quoted(header.at(-1) ?? '')}.`);

/** A first row with a typing slip in it would otherwise pass for a title. */
function checkNoRowLost(header: string[], { delimiter }: Dialect): void {
  const line = header.at(-1) ?? '';
  const isNearlyRow = /^[\s"]*-?\d/.test(line) && line.replace(/[-+\d\s.,;"e]/gi, '').length === 1;
  if (isNearlyRow && line.includes(String.fromCharCode(delimiter))) {
    throw lostRow(header);
  }
}

/** So would one with a word or a spreadsheet's error in a cell, but its x is one step before the next row's. */
function checkAxisStartsHere(header: string[], dialect: Dialect, columns: Float64Array[]): void {
  const line = header.at(-1) ?? '';
  const cells = splitHeadings(line, dialect);
  const [first, second] = columns[0];
  const isStepBefore =
    Math.abs(Number(cells[0].replace(',', '.')) - (2 * first - second)) < Math.abs(second - first) / 4;
  // A table with numbered rows may have a 0 over their numbers.
  if (
    isStepBefore &&
    cells.length >= columns.length &&
    (cells[0] !== '0' || /^[-\d.,]+$/.test(cells[columns.length - 1]))
  )
    throw lostRow(header);
}

/** Words end a row's numbers, so columns of numbers after a column of words would be dropped. */
function checkNothingAfterWords(cursor: ByteCursor, dialect: Dialect): void {
  const start = cursor.at;
  const line = cursor.readLine(LINE_SAMPLE_BYTES);
  cursor.at = start;
  const note = line.slice(withoutNote(line).length + 1);
  const [words, ...after] = note ? splitHeadings(note, dialect) : [''];
  if (after.length > 0 && after.every((cell) => /^(-?[\d.,]+(e[-+]?\d+)?|n\/?a|nan)$/i.test(cell))) {
    throw new Refusal(
      `Line ${cursor.lineAt(start)} has ${quoted(words)} between its numbers. Delete that column, or move it to the end.`,
    );
  }
}

function columnOf(cells: Float64Array, column: number, rows: number, width: number): Float64Array {
  const values = new Float64Array(rows);
  for (let row = 0, at = column; row < rows; row++, at += width) values[row] = cells[at];
  return values;
}

function parseTable(bytes: Uint8Array, edition: Edition): NumberTable | null {
  const cursor = new ByteCursor(bytes);
  const found = findRows(cursor);
  if (!found) return null;
  const headingLine = found.header.findLast(isLabelRow) ?? '';
  const dialect = dialectOf(found.rows);
  if (edition > FIRST_EDITION && dialect.delimiter === COMMA && dialect.decimalComma)
    dialect.decimalComma = !areFourColumns(found.rows, headingLine);
  cursor.use(dialect);
  if (edition > FIRST_EDITION) checkNothingAfterWords(cursor, dialect);
  const first = readWidths(cursor);
  if (first.width < 2) throw badRow(cursor, cursor.at, 2);
  checkNoRowLost(found.header, dialect);
  const { cells, rows, width, shortRow } = readRows(cursor, first.width, first.widest);
  if (cursor.sawPoint && cursor.sawComma) throw mixedMarks();
  checkLastNumber(bytes);
  checkCommaPairs(cursor, found.rows, dialect);
  if (rows < 2) throw new IncompleteFile('it has only one row of numbers');
  checkShape(Math.max(rows, width), Math.min(rows, width) - 1);

  const columns: Float64Array[] = [];
  while (columns.length < width) columns.push(columnOf(cells, columns.length, rows, width));
  if (edition > FIRST_EDITION && /^[\s"]*-?\d/.test(found.header.at(-1) ?? ''))
    checkAxisStartsHere(found.header, dialect, columns);
  return { header: found.header, headings: splitHeadings(headingLine, dialect), dialect, columns, shortRow };
}

/** The one table reader behind every text export. Null if the file has no rows of numbers. */
export function readNumberTable(bytes: Uint8Array, edition: Edition): NumberTable | null {
  if (edition === FIRST_EDITION) return parseTable(bytes, edition);
  let table: NumberTable | null;
  try {
    table = parseTable(bytes, edition);
  } catch (error) {
    if (isRefusal(error)) checkNoSpacedThousands(bytes);
    throw error;
  }
  // Between other delimiters, a row with such a number is never read.
  if (!table || table.dialect.delimiter === SPACE) checkNoSpacedThousands(bytes);
  table?.columns.forEach(checkNoMarkedThousands);
  return table;
}
