import { Refusal } from '../../refusal.ts';
import { checkCount, MAX_POINTS, MAX_SHEET_ROWS } from '../limits.ts';
import { quoted } from '../refusals.ts';
import { ByteCursor, QUOTE } from '../text/byte-cursor.ts';
import type { HeadedTable } from './header-row.ts';
import { findColumns, type Role } from './headings.ts';
import { sheetRow, type SheetRow } from './sheet.ts';

/** Spectra and what the table says about each, in the table's own order. An empty cell is NaN. */
export interface TableSpectra {
  axis: number[];
  spectra: Float64Array[];
  rows: SheetRow[];
  hasLabels: boolean;
}

const ROLES: Role[] = ['patient', 'sample', 'replicate', 'label'];
const FEWEST_POINTS = 3;

/** R puts an X before a heading that is a number, and people put a unit after it. */
const WAVENUMBER =
  /^(?:x|wn|wavenumber)?[_ ]?(-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?) ?(?:\(?(?:cm\^?[-⁻][1¹]|1\/cm|nm)\)?)?$/i;

const wavenumberIn = (heading: string): number => Number(WAVENUMBER.exec(heading)?.[1].replace(',', '.'));

/** Where a spreadsheet groups thousands, 1016 is headed 1,016 or 1.016, and the axis leaps from the hundreds to the ones. */
function axisOf(headings: string[]): number[] {
  const axis = headings.map(wavenumberIn);
  const isGrouped = headings.map((heading) => /^[1-9][.,]\d{3}$/.test(WAVENUMBER.exec(heading)?.[1] ?? ''));
  const others = axis.filter((_, i) => !isGrouped[i]);
  if (others.length === axis.length || others.some((position) => position < 100 || position >= 1000)) return axis;
  if (others.length === 0) {
    throw new Refusal(
      `The heading ${quoted(headings[0])} may hold a decimal mark or a thousands separator. Give the wavenumbers in cm-1, with no thousands separators.`,
    );
  }
  return axis.map((position, i) => (isGrouped[i] ? Math.round(1000 * position) : position));
}

class TableCursor extends ByteCursor {
  /** The row under the cursor, as a spreadsheet counts it. */
  row = 1;
  private readonly commaIsDelimiter: boolean;
  private readonly dialects;

  constructor({ csv, delimiter }: HeadedTable) {
    super(csv);
    this.commaIsDelimiter = delimiter === ',';
    this.dialects = [false, true].map((decimalComma) => ({ delimiter: delimiter.charCodeAt(0), decimalComma }));
    this.use(this.dialects[Number(!this.commaIsDelimiter)]);
  }

  /** The remaining cells of this row, as text. Moves to the next. */
  finishRow(): string[] {
    const cells: string[] = [];
    while (!this.atLineEnd) checkCount(cells.push(this.readText()), MAX_POINTS, 'columns');
    this.passLineEnd();
    this.row++;
    return cells;
  }

  /** Passes rows that have no content, and tells whether any row is left. */
  findRow(): boolean {
    while (!this.done) {
      const start = this.at;
      while (!this.atLineEnd && this.readText() === '');
      if (
        !this.atLineEnd ||
        /[^\s",;|]/.test(String.fromCharCode(...this.bytes.subarray(start, this.at).slice(-200)))
      ) {
        this.at = start;
        return true;
      }
      this.finishRow();
    }
    return false;
  }

  /** Fills `values` from the next cells. `headingOf` names a cell's column for a message. */
  readValues(values: Float64Array, headingOf: (index: number) => string): void {
    for (let index = 0; (index = this.readPlainCells(values, index, values.length, 0)) < values.length; index++) {
      values[index] = this.readUnusualValue(headingOf(index));
    }
  }

  private readUnusualValue(heading: string): number {
    // Between commas, a decimal comma is possible only inside quotes.
    const isQuoted = this.commaIsDelimiter && this.at < this.bytes.length && this.bytes[this.at] === QUOTE;
    if (isQuoted) this.use(this.dialects[1]);
    const isNumber = this.readCell();
    if (isQuoted) this.use(this.dialects[0]);
    if (!isNumber)
      throw new Refusal(`In row ${this.row}, column ${quoted(heading)}: ${quoted(this.readText())} is not a number.`);
    return this.value;
  }

  finishValues(): void {
    if (this.sawPoint && this.sawComma) {
      throw new Refusal(
        `By row ${this.row} the numbers mix decimal points and commas. Save the table without thousands separators.`,
      );
    }
    if (this.finishRow().some(Boolean)) {
      throw new Refusal(
        `Row ${this.row - 1} has more cells than there are headings. If it has decimal commas, save the table with semicolons.`,
      );
    }
  }
}

function readInRows(cursor: TableCursor, headings: string[]): TableSpectra {
  const positions = headings.map(wavenumberIn);
  const [first, end] = [positions.findIndex(Number.isFinite), positions.findLastIndex(Number.isFinite) + 1];
  const stray = positions.slice(first, end).findIndex(Number.isNaN);
  if (stray >= 0) {
    throw new Refusal(
      `Column ${columnName(first + stray)} is headed ${quoted(headings[first + stray])}, but stands among the wavenumbers.`,
    );
  }
  const headed = positions.slice(first, end);
  const axis = axisOf(headings.slice(first, end));
  const textHeadings = [...headings.slice(0, first), ...headings.slice(end)];
  const columns = findColumns(textHeadings, ROLES);
  const table: TableSpectra = { axis, spectra: [], rows: [], hasLabels: columns.label !== undefined };
  while (cursor.findRow()) {
    const cells: string[] = [];
    const values = new Float64Array(axis.length);
    while (cells.length < first) cells.push(cursor.readText());
    cursor.readValues(values, (point) => headings[first + point]);
    while (cells.length < textHeadings.length) cells.push(cursor.readText());
    const source = `row ${cursor.row}`;
    cursor.finishValues();
    // Tables that were pasted together repeat their headings.
    if (cells.every((cell, i) => cell === textHeadings[i]) && values.every((value, i) => value === headed[i])) continue;
    if (values.every(Number.isNaN)) throw new Refusal(`In ${source}, there is no spectrum.`);
    table.spectra.push(values);
    checkCount(table.rows.push(sheetRow(textHeadings, columns, cells, source)), MAX_SHEET_ROWS, 'spectra');
  }
  return table;
}

/** A, B, ... Z, AA, as a spreadsheet heads its columns. */
const columnName = (index: number): string =>
  (index < 26 ? '' : columnName(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));

/** The rows above the numbers each begin with a heading, as the columns of the other layout do. */
function readDescriptions(cursor: TableCursor): string[][] {
  const descriptions: string[][] = [];
  while (cursor.findRow() && descriptions.length < 100) {
    const start = cursor.at;
    const first = cursor.readText();
    cursor.at = start;
    if (!Number.isNaN(wavenumberIn(first))) break;
    descriptions.push(cursor.finishRow());
  }
  return descriptions;
}

function readInColumns(cursor: TableCursor, descriptions: string[][]): TableSpectra {
  const headings = descriptions.map(([heading]) => heading);
  const columns = findColumns(headings, ROLES);
  const count = Math.max(...descriptions.map((cells) => cells.findLastIndex(Boolean)));
  const names = Array.from({ length: count }, (_, i) => columnName(i + 1));
  const [wavenumbers, points]: [string[], Float64Array[]] = [[], []];
  while (cursor.findRow()) {
    const text = cursor.readText();
    if (Number.isNaN(wavenumberIn(text)))
      throw new Refusal(`Row ${cursor.row} should begin with a wavenumber, not ${quoted(text)}.`);
    wavenumbers.push(text);
    const values = new Float64Array(count);
    cursor.readValues(values, (i) => names[i]);
    if (values.every(Number.isNaN)) wavenumbers.pop();
    else checkCount(points.push(values), MAX_POINTS, 'points in a spectrum');
    cursor.finishValues();
  }
  return {
    axis: axisOf(wavenumbers),
    spectra: names.map((_, i) => Float64Array.from(points, (values) => values[i])),
    rows: names.map((name, i) =>
      sheetRow(
        headings,
        columns,
        descriptions.map((cells) => cells[i + 1] ?? ''),
        `column ${name}`,
      ),
    ),
    hasLabels: columns.label !== undefined,
  };
}

/** A table with a patient for each spectrum, with spectra in rows or in columns. Null for any other table. */
export function readTableSpectra(table: HeadedTable): TableSpectra | null {
  const cursor = new TableCursor(table);
  for (let row = 0; row < table.rowsAbove; row++) cursor.finishRow();
  const [start, row] = [cursor.at, cursor.row];
  const headings = cursor.finishRow();
  const isMostlyNumbers = headings.filter((heading) => !Number.isNaN(wavenumberIn(heading))).length >= FEWEST_POINTS;
  const across = findColumns(isMostlyNumbers ? headings : [], ROLES);
  if (across.patient !== undefined && across.label !== undefined) return readInRows(cursor, headings);

  const below = Object.assign(new TableCursor(table), { at: start, row });
  const descriptions = readDescriptions(below);
  const down = findColumns(
    descriptions.map(([heading]) => heading),
    ROLES,
  );
  if (down.patient !== undefined && down.label !== undefined && !below.done) return readInColumns(below, descriptions);
  return across.patient === undefined ? null : readInRows(cursor, headings);
}
