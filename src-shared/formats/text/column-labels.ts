import { namesAxis } from '../units.ts';
import { labelKey } from './header-fields.ts';
import { UNIT_ROW_LABELS } from './header-statements.ts';
import type { NumberTable } from './number-table.ts';
import { isLabelRow, splitHeadings } from './row-shapes.ts';

/** As many as Origin writes: name, long name, unit and comment. */
const MOST_ROWS = 4;
const UNIT_ROWS = new Set(UNIT_ROW_LABELS.map(labelKey));

/** Says that a column is x, but not in which unit. */
export const isBareX = (label: string): boolean => /^x[-_ ]?(axis|values?|data|\d*)$/i.test(label);

const SETTING = /laser|excit|resolution|range|start|end\b|first|last|cent(er|re)|step|interval|spacing|grating|slit/i;

/** `Laser Wavelength,785` and `Time,12:30` sound like an axis and the title of its values. */
const isSetting = ([name, value = '']: string[]): boolean =>
  namesAxis(name) && (SETTING.test(name) ? /^-?\d/.test(value) : /^\d\d?:\d\d/.test(value));

/** The rows of headings and units above the numbers, from the top down. Titles and settings are not among them. */
function headingRows({ header, dialect, columns }: NumberTable): string[][] {
  const rows: string[][] = [];
  for (const line of header.filter(isLabelRow).slice(-MOST_ROWS).reverse()) {
    const all = splitHeadings(line, dialect);
    // Once the lowest row is known to be headings, those above may also head a column of remarks.
    const cells = rows.length === 0 ? all : all.slice(0, columns.length);
    const last = cells.findLastIndex(Boolean);
    if (UNIT_ROWS.has(labelKey(cells[0])) || isSetting(cells)) break;
    const isOverAxis = cells[0] === '' || isBareX(cells[0]) || namesAxis(cells[0]);
    const spansColumns = last === columns.length - 1 || (columns.length > 3 && last === columns.length - 2);
    // A title such as "Run 1,A" is not a row of headings, and above one, two cells are a setting and its value.
    const fits =
      rows.length === 0
        ? (last > 0 && cells.slice(0, columns.length).some((cell) => namesAxis(cell) || isBareX(cell))) ||
          (spansColumns && (isOverAxis || cells[last].length > 1))
        : last > 0 && (isOverAxis || (spansColumns && columns.length > 2));
    if (!fits) break;
    rows.unshift(cells);
  }
  return rows;
}

/** Everything that is written above each column, from the top down. */
export function columnLabels(table: NumberTable): string[][] {
  const rows = headingRows(table);
  return table.columns.map((_, column) => rows.map((cells) => cells[column]).filter(Boolean));
}
