import Papa from 'papaparse';
import { Refusal } from '../../refusal.ts';
import { OLE, refuseUtf16, startsWith, ZIP } from '../foreign-files.ts';
import { ByteCursor } from '../text/byte-cursor.ts';
import { isKnownHeading } from './headings.ts';

/** A table as CSV, and the row that holds its headings. */
export interface HeadedTable {
  csv: Uint8Array;
  delimiter: string;
  /** How many rows stand above the headings. */
  rowsAbove: number;
  headings: string[];
}

const MAX_ROWS_ABOVE = 30;
const OPENING_BYTES = 2 ** 18;

/** The row, under any delimiter, with the most known headings; of equals the first, and then the widest. */
function findHeadings(csv: Uint8Array): HeadedTable | null {
  const cursor = new ByteCursor(csv.subarray(0, OPENING_BYTES));
  const opening = Array.from({ length: 2 * MAX_ROWS_ABOVE }, () => cursor.readLine()).join('\n');
  let [best, bestScore]: [HeadedTable | null, number] = [null, 0];
  for (const delimiter of [',', ';', '\t', '|']) {
    const { data } = Papa.parse<string[]>(opening, { delimiter, newline: '\n', preview: MAX_ROWS_ABOVE });
    for (const [rowsAbove, cells] of data.entries()) {
      const headings = cells.map((cell) => cell.trim());
      const known = new Set([...headings.slice(0, 60), ...headings.slice(-60)].filter(isKnownHeading)).size;
      const score = known && Math.min(known, 2) * 1e4 + (cells.filter(Boolean).length > 1 ? 1000 : 0) - rowsAbove;
      if (score > bestScore) [best, bestScore] = [{ csv, delimiter, rowsAbove, headings }, score];
      if (known > 1) break;
    }
  }
  return best;
}

/** The tables in a CSV file or a workbook that have any known heading, in the order of their worksheets. */
export async function openTables(bytes: Uint8Array): Promise<HeadedTable[]> {
  refuseUtf16(bytes);
  if (startsWith(bytes, OLE)) {
    throw new Refusal('This is an old .xls workbook or one with a password. Save it as .xlsx or CSV UTF-8.');
  }
  // Loaded on demand: most commands never meet a workbook.
  const sheets = startsWith(bytes, ZIP) ? await (await import('./workbook.ts')).worksheetsAsCsv(bytes) : [bytes];
  return sheets.flatMap((csv) => findHeadings(csv) ?? []);
}
