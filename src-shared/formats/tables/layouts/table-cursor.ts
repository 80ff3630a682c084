import { Refusal } from '../../../refusal.ts';
import { checkCount, MAX_POINTS } from '../../limits.ts';
import { quoted } from '../../refusals.ts';
import { ByteCursor, QUOTE, SPACE } from '../../text/byte-cursor.ts';

/** A row as text, and where it begins. */
export interface TextRow {
  cells: string[];
  at: number;
  row: number;
}

/** Reads a table of spectra: rows that are mostly numbers, with some cells of text. */
export class TableCursor extends ByteCursor {
  /** The row under the cursor, as a spreadsheet counts it. */
  row = 1;
  private readonly commaIsDelimiter: boolean;
  private readonly dialects;

  constructor(csv: Uint8Array, delimiter: string) {
    super(csv);
    this.commaIsDelimiter = delimiter === ',';
    this.dialects = [false, true].map((decimalComma) => ({ delimiter: delimiter.charCodeAt(0), decimalComma }));
    this.use(this.dialects[Number(!this.commaIsDelimiter)]);
  }

  moveTo({ at, row }: TextRow): void {
    [this.at, this.row] = [at, row];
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
      const hasContent = !this.atLineEnd || this.bytes.subarray(start, this.at).slice(-200).some(isContent);
      if (hasContent) {
        this.at = start;
        return true;
      }
      this.finishRow();
    }
    return false;
  }

  /** The next row that has content, without the empty cells at its end. */
  readTextRow(): TextRow | null {
    if (!this.findRow()) return null;
    const { at, row } = this;
    const cells = this.finishRow();
    return { at, row, cells: cells.slice(0, cells.findLastIndex(Boolean) + 1) };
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
    if (isNumber) return this.value;
    const text = this.readText();
    // Quasar's mark for a missing value.
    if (text === '?') return NaN;
    throw new Refusal(`In row ${this.row}, column ${quoted(heading)}: ${quoted(text)} is not a number.`);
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

const isContent = (byte: number): boolean => byte > SPACE && !'",;|'.includes(String.fromCharCode(byte));
