import Papa from 'papaparse';

export type CsvCell = string | number | boolean | null;

// Papa Parse's own pattern misses a formula that holds a line break.
const FORMULA_START = /^[=+\-@\t\r]/;

/**
 * CSV that opens safely in a spreadsheet: text that would be run as a formula gets a leading apostrophe, and a
 * byte-order mark makes Excel read it as UTF-8. Pass numbers as numbers, so that negative ones stay numbers.
 */
export function writeCsv(header: readonly CsvCell[], rows: readonly (readonly CsvCell[])[]): string {
  return `${Papa.BYTE_ORDER_MARK}${Papa.unparse([header, ...rows], { escapeFormulae: FORMULA_START })}\r\n`;
}
