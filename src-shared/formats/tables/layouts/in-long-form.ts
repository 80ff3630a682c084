import { Refusal } from '../../../refusal.ts';
import { checkCount, MAX_POINTS, MAX_SHEET_ROWS } from '../../limits.ts';
import { quoted } from '../../refusals.ts';
import { assignRoles, type TableKind } from '../column-roles.ts';
import { headingRank, heads } from '../headings.ts';
import type { Import } from '../preview.ts';
import { type Column, columnName, headedColumns, type Table, type TableRow } from '../table.ts';
import { axisOf, wavenumberIn } from '../wavenumber-headings.ts';
import type { LayoutMatch } from './layout-match.ts';
import type { TableCursor, TextRow } from './table-cursor.ts';

const MOST_COLUMNS = 50;

export const POINTS: TableKind = {
  roles: ['wavenumber', 'value'],
  needs: [['wavenumber'], ['value']],
  others: 'detail',
};

interface Gathered extends TableRow {
  /** By the wavenumber as it is written. */
  points: Map<string, number>;
}

interface Alike {
  spectra: Gathered[];
  /** How often each wavenumber has come. */
  met: Map<string, number>;
}

/** pandas and R number their rows in a first column with no heading, which says nothing of the spectrum. */
const isRowCounter = (heading: string, place: number): boolean => place === 0 && /^(|unnamed: 0|index)$/i.test(heading);

/** Rows that agree in every other column are one spectrum, until a wavenumber comes again. */
function gather(cursor: TableCursor, headings: string[], xPlace: number, yPlace: number, places: number[]): Gathered[] {
  const [all, byDescription] = [[] as Gathered[], new Map<string, Alike>()];
  const value = new Float64Array(1);
  while (cursor.findRow()) {
    const { row } = cursor;
    const texts = headings.map((heading, place) =>
      place === yPlace ? (cursor.readValues(value, () => heading), '') : cursor.readText(),
    );
    cursor.finishValues();
    const [description, position] = [places.map((place) => texts[place]).join('\0'), texts[xPlace]];
    const alike = byDescription.get(description) ?? { spectra: [], met: new Map<string, number>() };
    if (alike.spectra.length === 0) byDescription.set(description, alike);
    const turn = alike.met.get(position) ?? 0;
    alike.met.set(position, turn + 1);
    if (turn === alike.spectra.length) {
      alike.spectra.push({ cells: texts.with(yPlace, String(value[0])), source: `row ${row}`, points: new Map() });
      checkCount(all.push(alike.spectra[turn]), MAX_SHEET_ROWS, 'spectra');
    }
    if (!all[0].points.has(position) && Number.isNaN(wavenumberIn(position)))
      throw new Refusal(`In row ${row}, column ${quoted(headings[xPlace])}: ${quoted(position)} is not a wavenumber.`);
    checkCount(alike.spectra[turn].points.set(position, value[0]).size, MAX_POINTS, 'points in a spectrum');
  }
  return all;
}

function read(cursor: TableCursor, headings: string[], body: TextRow[], pass: Import): Omit<Table, 'name'> {
  const columns = headedColumns(
    headings,
    headings.map((_, place) => `Column ${columnName(place)}`),
  );
  const rows = body.map(({ cells, row }) => ({ cells, source: `row ${row}` }));
  const shape = { name: '', layout: 'long' as const, headingRow: 0 };
  const { places: roles, details } = assignRoles({ ...shape, columns, rows, spectra: [] }, POINTS, pass);
  const { wavenumber = 0, value = 0 } = roles;
  // The table is shown once, when its other columns have their roles too.
  pass.preview.tables.pop();
  const places = details.filter((place) => !isRowCounter(headings[place], place));
  const useOf = (place: number): Column['use'] =>
    place === wavenumber ? 'wavenumber' : place === value ? 'value' : places.includes(place) ? undefined : 'unused';
  cursor.moveTo(body[0]);
  const gathered = gather(cursor, headings, wavenumber, value, places);
  const lone = gathered.find(({ points }) => points.size < 2);
  if (lone) {
    throw new Refusal(
      `No other row agrees with ${lone.source} in all but ${quoted(headings[wavenumber])} and ${quoted(headings[value])}. If a column changes from point to point, mark it as not used.`,
    );
  }
  const axes = new Map<string, Float64Array>();
  const spectra = gathered.map(({ points }) => {
    const written = [...points.keys()];
    const x = axes.get(written.join(' ')) ?? axisOf(written);
    axes.set(written.join(' '), x);
    return { x, y: Float64Array.from(points.values()) };
  });
  return {
    ...shape,
    columns: columns.map((column, place) => ({ ...column, use: useOf(place) })),
    rows: gathered.map(({ cells, source }) => ({ cells, source })),
    spectra,
  };
}

/** A row for each point, as tidy tables have: a column of wavenumbers, one of values, and others that say whose. */
export function inLongForm(opening: TextRow[]): LayoutMatch | null {
  const at = opening.findIndex(({ cells }, index) => {
    const below = opening.at(index + 1)?.cells ?? [];
    const isAxis = (cell: string, place: number): boolean =>
      headingRank(cell, 'wavenumber') !== undefined && !Number.isNaN(wavenumberIn(below[place] ?? ''));
    if (cells.length < 3 || cells.length > MOST_COLUMNS || !cells.some(isAxis)) return false;
    const isWide = cells.filter((cell) => !Number.isNaN(wavenumberIn(cell))).length > 2;
    const hasValues = cells.some((cell) => heads(cell, 'value'));
    const saysWhose = cells.some((cell) => heads(cell, 'patient', 'sample', 'file', 'replicate'));
    const hasText = below.some(
      (cell) => /^\p{L}{2}|\p{L}\d/u.test(cell) && Number.isNaN(Number(cell.replace(',', '.'))),
    );
    return !isWide && (saysWhose || (hasValues && hasText));
  });
  if (at < 0) return null;
  const { cells: headings } = opening[at];
  return {
    layout: 'long',
    headings,
    hasAxis: true,
    read: (cursor, pass) => read(cursor, headings, opening.slice(at + 1), pass),
  };
}
