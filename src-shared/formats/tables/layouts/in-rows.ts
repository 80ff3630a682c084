import { Refusal } from '../../../refusal.ts';
import { checkCount, MAX_SHEET_ROWS } from '../../limits.ts';
import { listed, quoted } from '../../refusals.ts';
import { describesSpectrum } from '../headings.ts';
import type { Import } from '../preview.ts';
import { type Column, columnName, headedColumns, type Table, withoutBlankColumns } from '../table.ts';
import { axisOf, runsAsAxis, wavenumberIn } from '../wavenumber-headings.ts';
import type { LayoutMatch } from './layout-match.ts';
import type { TableCursor, TextRow } from './table-cursor.ts';

const FEWEST_POINTS = 3;
/** Of wavenumbers with a prefix of the table's own, which `repeat1` or `week12` must not pass for. */
const FEWEST_PREFIXED_POINTS = 10;
const QUASAR_NUMBERS = /^(c|continuous)$/;
const QUASAR_MARKS = /^([cmi]?)[CDST]?#(?=.)/;

interface Heading {
  /** The whole row, with wavenumbers from `first` up to `end`. */
  cells: string[];
  first: number;
  end: number;
  prefix: string | undefined;
  /** Quasar's word for each column's use. */
  flags: string[];
  body: TextRow | undefined;
}

function positionsIn(cells: string[], prefix: string | undefined): number[] {
  return cells.map((cell) => wavenumberIn(cell, prefix));
}

/** Below the headings may stand units or types: one word, or nothing, for all the wavenumbers. */
function isAnnotation({ cells }: TextRow, first: number, end: number): boolean {
  const words = new Set(cells.slice(first, end));
  return words.size === 1 && /^[^\d?]+$/.test(cells[first]) && !/^#?n\/?an?$/i.test(cells[first]);
}

function findHeading(opening: TextRow[], prefix: string | undefined): Heading | null {
  const fewest = prefix === undefined ? FEWEST_POINTS : FEWEST_PREFIXED_POINTS;
  const axisIn = (index: number): number[] => positionsIn(opening[index].cells, prefix).filter(Number.isFinite);
  let at = opening.findIndex(({ cells }, index) => cells.length >= fewest && axisIn(index).length >= fewest);
  if (at < 0) return null;
  // Some tables count their points in one row, and give the wavenumbers in the next.
  const counts = axisIn(at).every((position, i, all) => all[0] <= 2 && position === all[0] + i);
  const next = opening.at(at + 1)?.cells ?? [];
  if (counts && next.length > FEWEST_PREFIXED_POINTS && runsAsAxis(axisIn(at + 1).slice(-FEWEST_PREFIXED_POINTS))) at++;

  const positions = positionsIn(opening[at].cells, prefix);
  const [first, end] = [positions.findIndex(Number.isFinite), positions.findLastIndex(Number.isFinite) + 1];
  const above = opening[at - 1]?.cells ?? [];
  const isDescribed = opening[at].cells.some(describesSpectrum);
  // Under headings that are not understood, the first spectrum must not pass for the wavenumbers.
  if (!isDescribed && !runsAsAxis(axisIn(at))) return null;
  const isHeadedAbove = !isDescribed && above.some(describesSpectrum);
  const width = Math.max(opening[at].cells.length, isHeadedAbove ? above.length : 0);
  const cells = Array.from({ length: width }, (_, i) => {
    const own = opening[at].cells[i] ?? '';
    return isHeadedAbove && (i < first || i >= end) ? above[i] || own : own;
  });

  let [below, flags] = [opening.slice(at + 1), [] as string[]];
  if (QUASAR_NUMBERS.test(below.at(0)?.cells[first] ?? '')) [flags, below] = [below.at(1)?.cells ?? [], below.slice(2)];
  else if (below.length > 1 && isAnnotation(below[0], first, end)) below = below.slice(1);
  // R writes no heading over its row names.
  const lacksCorner =
    below.length > 1 && below.every((row) => row.cells.length === width + 1 && /^\D|^\d+$/.test(row.cells[0]));
  const shift = lacksCorner && below.every((row) => !Number.isNaN(wavenumberIn(row.cells[end]))) ? 1 : 0;
  return {
    cells: shift ? ['', ...cells] : cells,
    first: first + shift,
    end: end + shift,
    prefix,
    flags,
    body: below.at(0),
  };
}

function describingColumns({ cells, flags }: Heading, places: number[]): Column[] {
  const headings = places.map((place) => cells[place].replace(QUASAR_MARKS, ''));
  const columns = headedColumns(
    headings,
    places.map((place) => `Column ${columnName(place)}`),
  );
  return columns.map((column, i) => {
    const isClass = flags[places[i]] === 'class' || QUASAR_MARKS.exec(cells[places[i]])?.[1] === 'c';
    return isClass ? { ...column, ranks: { label: 0 } } : places[i] === 0 ? { ...column, ranks: { file: 4 } } : column;
  });
}

function read(cursor: TableCursor, heading: Heading, { preview }: Import): Omit<Table, 'name'> {
  const { first, end, prefix, body } = heading;
  const headed = positionsIn(heading.cells.slice(first, end), prefix);
  const stray = first + headed.findIndex(Number.isNaN);
  if (stray >= first) {
    throw new Refusal(
      `Column ${columnName(stray)} is headed ${quoted(heading.cells[stray])}, but stands among the wavenumbers.`,
    );
  }
  if (!body) throw new Refusal('The table has headings but no spectra.');
  const x = axisOf(heading.cells.slice(first, end), prefix);
  const places = [...heading.cells.keys()].filter((place) => place < first || place >= end);
  const headings = places.map((place) => heading.cells[place]);
  const columns = describingColumns(heading, places);
  const table: Table = { name: '', layout: 'rows', headingRow: 0, columns, rows: [], spectra: [] };
  const remarks: string[] = [];
  for (cursor.moveTo(body); cursor.findRow();) {
    const [cells, y, source] = [[] as string[], new Float64Array(x.length), `row ${cursor.row}`];
    while (cells.length < first) cells.push(cursor.readText());
    cursor.readValues(y, (point) => heading.cells[first + point]);
    while (cells.length < places.length) cells.push(cursor.readText());
    cursor.finishValues();
    // Tables that were pasted together repeat their headings.
    if (cells.every((cell, i) => cell === headings[i]) && y.every((value, i) => value === headed[i])) continue;
    if (y.every(Number.isNaN)) {
      remarks.push(`${source} (${quoted(cells.filter(Boolean).join(' '))})`);
      continue;
    }
    table.spectra.push({ x, y });
    checkCount(table.rows.push({ cells, source }), MAX_SHEET_ROWS, 'spectra');
  }
  if (remarks.length > 0) preview.notes.push(`Left out, as there is no spectrum in ${listed(remarks)}.`);
  return withoutBlankColumns(table, headings);
}

/** A row of wavenumbers, and below it a spectrum in each row. */
export function inRows(opening: TextRow[], prefix?: string): LayoutMatch | null {
  const heading = findHeading(opening, prefix);
  if (!heading) return null;
  const { cells, first, end } = heading;
  const positions = positionsIn(cells.slice(first, end), prefix).filter(Number.isFinite);
  // A table that was pivoted has its headings in the order of the alphabet.
  const isAxis = runsAsAxis(positions) || (first > 0 && runsAsAxis(positions.toSorted((a, b) => a - b)));
  return {
    layout: 'rows',
    headings: [...cells.slice(0, first), ...cells.slice(end)].map((cell) => cell.replace(QUASAR_MARKS, '')),
    hasAxis: isAxis && Math.min(...positions.slice(0, 3)) !== 1,
    read: (cursor, pass) => read(cursor, heading, pass),
  };
}
