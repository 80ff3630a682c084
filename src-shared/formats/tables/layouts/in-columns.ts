import { Refusal } from '../../../refusal.ts';
import { checkCount, MAX_POINTS, MAX_SHEET_ROWS } from '../../limits.ts';
import { listed, quoted } from '../../refusals.ts';
import { describesSpectrum, heads } from '../headings.ts';
import type { Import } from '../preview.ts';
import { columnName, headedColumns, type Table } from '../table.ts';
import { axisOf, nanometreNotes, runsAsAxis, runsOneWay, wavenumberIn } from '../wavenumber-headings.ts';
import type { LayoutMatch } from './layout-match.ts';
import type { TableCursor, TextRow } from './table-cursor.ts';

const FEWEST_IN_A_COHORT = 6;
const BLANK = /^(#?n\/?an?|\?|)$/i;

const isNumbers = ({ cells }: TextRow): boolean =>
  cells.length > 1 &&
  !Number.isNaN(wavenumberIn(cells[0])) &&
  cells.slice(1, 12).every((cell) => BLANK.test(cell) || /^[-+]?[.,]?\d[-+\d.,e]*$/i.test(cell));

/** Over a few points, an axis keeps its step and measured values do not. */
function hasEvenSteps(positions: number[]): boolean {
  const steps = positions.slice(1).map((position, i) => Math.abs(position - positions[i]));
  return Math.max(...steps) <= 4 * Math.min(...steps);
}

/** The wavenumbers in the first column, and the numbers of each row beside them. */
function readPoints(cursor: TableCursor, count: number): { x: Float64Array; points: Float64Array[] } {
  const [wavenumbers, points]: [string[], Float64Array[]] = [[], []];
  while (cursor.findRow()) {
    const text = cursor.readText();
    const { row } = cursor;
    const values = new Float64Array(count);
    cursor.readValues(values, (i) => columnName(i + 1));
    cursor.finishValues();
    if (values.every(Number.isNaN)) continue;
    if (Number.isNaN(wavenumberIn(text)))
      throw new Refusal(`Row ${row} should begin with a wavenumber, not ${quoted(text)}.`);
    wavenumbers.push(text);
    checkCount(points.push(values), MAX_POINTS, 'points in a spectrum');
  }
  return { x: axisOf(wavenumbers), points };
}

function read(cursor: TableCursor, above: TextRow[], body: TextRow[], { preview }: Import): Omit<Table, 'name'> {
  const count = Math.max(...(above.length > 0 ? above : body).map(({ cells }) => cells.length)) - 1;
  checkCount(count, MAX_SHEET_ROWS, 'spectra');
  cursor.moveTo(body[0]);
  const { x: firstAxis, points } = readPoints(cursor, count);
  const columns = headedColumns(
    above.map(({ cells }) => cells[0]),
    above.map(({ row }) => `Row ${row}`),
  ).map((column, i) => (describesSpectrum(above[i].cells[0]) ? column : { ...column, ranks: { file: 4 } }));
  const table: Table = { name: '', layout: 'columns', headingRow: 0, columns, rows: [], spectra: [] };
  const empty: string[] = [];
  let x = firstAxis;
  for (let i = 0; i < count; i++) {
    const y = Float64Array.from(points, (values) => values[i]);
    const [cells, source] = [above.map((row) => row.cells[i + 1] ?? ''), `column ${columnName(i + 1)}`];
    if (y.every(Number.isNaN)) {
      if (cells.some(Boolean)) empty.push(`${source} (${quoted(cells.filter(Boolean).join(' '))})`);
    } else if (y.every((value, point) => value === x[point])) continue;
    // Spectra that were pasted side by side each bring their own wavenumbers.
    else if (cells.some((cell) => heads(cell, 'wavenumber')) && runsAsAxis([...y].filter(Number.isFinite))) x = y;
    else {
      table.rows.push({ cells, source });
      table.spectra.push({ x, y });
    }
  }
  preview.notes.push(...above.flatMap(({ cells }) => nanometreNotes(cells[0])));
  if (empty.length > 0) preview.notes.push(`Left out, as there is no spectrum in ${listed(empty)}.`);
  return table;
}

/** A column of wavenumbers, and beside it a spectrum in each column. Each row above them begins with its heading. */
export function inColumns(opening: TextRow[]): LayoutMatch | null {
  const numbers = opening.findIndex(isNumbers);
  const body = opening.slice(numbers, numbers + 5);
  if (numbers < 0 || body.length < 3 || !body.slice(0, 3).every(isNumbers)) return null;
  const width = body[0].cells.length;
  const isWide = ({ cells }: TextRow): boolean => cells.length > width / 2;
  // A first point with a faulty cell is still a point.
  const start =
    1 + opening.slice(0, numbers).findLastIndex((row) => !isWide(row) || Number.isNaN(wavenumberIn(row.cells[0])));
  const titles = opening.findIndex((row) => row.cells.length > 1 && (isWide(row) || describesSpectrum(row.cells[0])));
  const above = opening.slice(titles, start).filter(({ cells }) => cells.length > 1);
  // Such a row heads a list whose cells happen to be numbers.
  const headsList = ({ cells }: TextRow): boolean => cells.slice(1).some((cell) => heads(cell, 'patient', 'replicate'));
  const isList =
    above.length === 1 && describesSpectrum(above[0].cells[0]) && above[0].cells.slice(1).some(describesSpectrum);
  if (isList || above.some(headsList)) return null;
  // A Raman axis may begin near zero, so its first rows cannot show what it is.
  const namesAxis = above.some(({ cells }) => cells.slice(0, 2).some((cell) => heads(cell, 'wavenumber')));
  const positions = body.filter(isNumbers).map(({ cells }) => wavenumberIn(cells[0]));
  return {
    layout: 'columns',
    headings: above.map(({ cells }) => cells[0]),
    hasAxis:
      namesAxis || (runsOneWay(positions) && hasEvenSteps(positions) && positions[0] !== 0 && positions[0] !== 1),
    hasFewSpectra: width <= FEWEST_IN_A_COHORT,
    read: (cursor, pass) => read(cursor, above, opening.slice(start), pass),
  };
}
