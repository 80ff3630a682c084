import Papa from 'papaparse';
import { Refusal } from '../../refusal.ts';
import { checkCount, checkFileSize, MAX_SHEET_BYTES, MAX_SHEET_ROWS } from '../limits.ts';
import { quoted } from '../refusals.ts';
import { decodeText } from '../text/byte-cursor.ts';
import { type HeadedTable, openTables } from './header-row.ts';
import { type Columns, findColumns, type Role } from './headings.ts';

export interface SheetRow {
  /** "row 12", counted as a spreadsheet shows it. */
  source: string;
  /** The cell in a role's column, or null if it is empty or there is no such column. */
  cell(role: Role): string | null;
  required(role: Role): string;
  /** The other cells that are not empty, by heading. */
  extras: Record<string, string>;
}

/** Papa Parse takes one kind of line end for the whole file, and pasted-together files have several. */
const textOf = (csv: Uint8Array): string => decodeText(csv).replace(/\r\n?/g, '\n');

const IDENTIFIERS: Role[] = ['patient', 'sample', 'secondId'];

/** Both kinds of damage make different people's IDs equal. */
function checkCell(text: string, role: Role, source: string): void {
  if (text.includes('\ufffd')) {
    throw new Refusal(
      `In ${source}, ${quoted(text)} has letters that cannot be read. Save the file as CSV UTF-8 or .xlsx.`,
    );
  }
  if (IDENTIFIERS.includes(role) && /^\d([.,]\d+)?e\+\d+$/i.test(text)) {
    throw new Refusal(
      `In ${source}, a spreadsheet has rounded an ID to ${quoted(text)}. Format the column as text and enter it again.`,
    );
  }
}

export function sheetRow(headings: string[], columns: Columns, cells: string[], source: string): SheetRow {
  const cell = (role: Role): string | null => {
    // ="007" is how people stop a spreadsheet from dropping the zeros.
    const text = (cells[columns[role] ?? -1] ?? '').replace(/^="(.*)"$/, '$1');
    checkCell(text, role, source);
    return text || null;
  };
  const required = (role: Role): string => {
    const text = cell(role);
    if (text === null) throw new Refusal(`In ${source}, the ${role} is empty.`);
    return text;
  };
  const taken = Object.values(columns);
  const extras = cells.flatMap((text, i) => (text && headings[i] && !taken.includes(i) ? [[headings[i], text]] : []));
  return { source, cell, required, extras: Object.fromEntries(extras) };
}

export function sheetRows({ csv, delimiter, rowsAbove, headings }: HeadedTable, columns: Columns): SheetRow[] {
  checkFileSize(csv.length, MAX_SHEET_BYTES);
  const { data, errors } = Papa.parse<string[]>(textOf(csv), { delimiter, newline: '\n', preview: MAX_SHEET_ROWS + 1 });
  checkCount(data.length, MAX_SHEET_ROWS, 'rows');
  const broken = errors.find(({ type }) => type === 'Quotes');
  if (broken) throw new Refusal(`In row ${(broken.row ?? 0) + 1}, a quotation mark is not closed.`);
  const rows = data.flatMap((rawCells, index) => {
    const cells = rawCells.map((cell) => cell.trim());
    const isRepeatedHeader = cells.every((cell, i) => cell === headings[i]);
    if (index <= rowsAbove || !cells.some(Boolean) || isRepeatedHeader) return [];
    if (cells.slice(headings.length).some(Boolean)) {
      throw new Refusal(
        `Row ${index + 1} has more cells than there are headings. Put quotes around a cell that holds ${quoted(delimiter)}.`,
      );
    }
    return [sheetRow(headings, columns, cells, `row ${index + 1}`)];
  });
  if (rows.length === 0) throw new Refusal('The sheet has headings but no rows.');
  return rows;
}

export interface SheetKind {
  roles: Role[];
  fits(columns: Columns): boolean;
  /** What the user is told if no table fits. */
  needs: string;
}

export const hasPatient = (columns: Columns): boolean => columns.patient !== undefined;

/** The rows of the first table in a CSV file or workbook that has the columns needed. */
export async function readSheet(bytes: Uint8Array, { roles, fits, needs }: SheetKind): Promise<SheetRow[]> {
  checkFileSize(bytes.length, MAX_SHEET_BYTES);
  for (const table of await openTables(bytes)) {
    const columns = findColumns(table.headings, roles);
    if (fits(columns)) return sheetRows(table, columns);
  }
  throw new Refusal(needs);
}
