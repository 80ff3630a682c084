import type { TableChoices } from '../../../api/tables.ts';
import { describesSpectrum, heads } from '../headings.ts';
import { delimiterOf } from '../delimiter.ts';
import { type Import, OpenQuestion } from '../preview.ts';
import { namesQuantity } from '../quantity-headings.ts';
import type { Sheet } from '../sheet.ts';
import type { Table } from '../table.ts';
import { commonestPrefix } from '../wavenumber-headings.ts';
import { inColumns } from './in-columns.ts';
import { inLongForm } from './in-long-form.ts';
import { inRows } from './in-rows.ts';
import type { LayoutMatch } from './layout-match.ts';
import { TableCursor, type TextRow } from './table-cursor.ts';

export interface SpectraLayout {
  /** Whether a heading says whose its spectra are, as none in an instrument's export does. */
  isDescribed: boolean;
  hasFewSpectra: boolean;
  /** Of what describes each spectrum. */
  headings: string[];
  read(pass: Import): Table;
}

const OPENING_ROWS = 40;
/** Enough wide rows to see the layout by. */
const OPENING_CELLS = 20_000;
const FEWEST_OPENING_ROWS = 8;

function openingRows(cursor: TableCursor): TextRow[] {
  const rows: TextRow[] = [];
  let cells = 0;
  while (rows.length < FEWEST_OPENING_ROWS || (rows.length < OPENING_ROWS && cells < OPENING_CELLS)) {
    const row = cursor.readTextRow();
    if (!row) break;
    rows.push(row);
    cells += row.cells.length;
  }
  return rows;
}

/** With numbers for IDs and labels, a table can be read both ways. Headings say the most, and then the axis. */
function weightOf({ headings, hasAxis }: LayoutMatch, { quantity }: TableChoices): number {
  const described = headings.filter(
    (heading) => describesSpectrum(heading) || (quantity && namesQuantity(heading, quantity)),
  ).length;
  const namesAxis = headings.some((heading) => heads(heading, 'wavenumber'));
  return (described > 1 ? 4 : 0) + (hasAxis ? 2 : 0) - (namesAxis && !hasAxis ? 1 : 0);
}

function likeliest(matches: LayoutMatch[], corner: string, choices: TableChoices): LayoutMatch | undefined {
  const [first, second] = matches.toSorted((a, b) => weightOf(b, choices) - weightOf(a, choices));
  if (!second || weightOf(first, choices) > weightOf(second, choices)) return first;
  return heads(corner, 'wavenumber') ? matches.find(({ layout }) => layout === 'columns') : undefined;
}

/** How a sheet holds spectra, or null if it holds none. */
export function findSpectraLayout(sheet: Sheet, choices: TableChoices): SpectraLayout | null {
  const cursor = new TableCursor(sheet.csv, delimiterOf(sheet));
  const opening = openingRows(cursor);
  const isWanted = (match: LayoutMatch | null): match is LayoutMatch =>
    match !== null && (choices.layout ? match.layout === choices.layout : weightOf(match, choices) > 0);
  const widest = opening.find(({ cells }) => opening.every((other) => other.cells.length <= cells.length + 1));
  const matches = [
    () => [inLongForm(opening)],
    () => [inRows(opening), inColumns(opening)],
    () => [inRows(opening, commonestPrefix(widest?.cells ?? []))],
  ].reduce<LayoutMatch[]>((found, next) => (found.length > 0 ? found : next().filter(isWanted)), []);
  if (matches.length === 0) return null;
  return {
    isDescribed: matches.some(
      ({ headings, hasFewSpectra }) => headings.filter(describesSpectrum).length > (hasFewSpectra ? 1 : 0),
    ),
    hasFewSpectra: matches.every(({ hasFewSpectra }) => hasFewSpectra),
    headings: matches.flatMap(({ headings }) => headings),
    read(pass) {
      const match = likeliest(matches, widest?.cells[0] ?? '', choices);
      if (match) return { ...match.read(cursor, pass), name: sheet.name, hasDecimalCommas: cursor.sawComma };
      throw new OpenQuestion(
        'layout',
        'Both the first row and the first column could be the wavenumbers. Say whether the spectra are in rows or in columns.',
      );
    },
  };
}
