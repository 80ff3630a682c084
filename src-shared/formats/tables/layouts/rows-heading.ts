import { describesSpectrum } from '../headings.ts';
import { withUnitsBelow } from '../quantity-headings.ts';
import { runsAsAxis, wavenumberIn } from '../wavenumber-headings.ts';
import type { TextRow } from './table-cursor.ts';

/** What stands above a table that has a spectrum in each row. */
export interface RowsHeading {
  /** The whole row, with wavenumbers from `first` up to `end`. */
  cells: string[];
  first: number;
  end: number;
  prefix: string | undefined;
  /** Quasar's word for each column's use. */
  flags: string[];
  body: TextRow | undefined;
}

const FEWEST_POINTS = 3;
/** Of wavenumbers with a prefix of the table's own, which `repeat1` or `week12` must not pass for. */
const FEWEST_PREFIXED_POINTS = 10;
/** A number this many steps from the end of the axis heads something else, such as a year. */
const FURTHEST_STEPS = 50;
const QUASAR_NUMBERS = /^(c|continuous)$/;
const UNIT =
  /^[([]?(a\.? ?u\.?|abs\.?|absorbance|counts?|cps|intensity|%? ?[tr] ?%?|transmittance|cm\S+|1\/cm)[)\]]?$/i;

export const positionsIn = (cells: string[], prefix: string | undefined): number[] =>
  cells.map((cell) => wavenumberIn(cell, prefix));

export const countsColumns = (positions: ArrayLike<number>): boolean =>
  positions[0] < 10 && Array.from(positions).every((position, i) => position === positions[0] + i);

function spanOfAxis(positions: number[]): [first: number, end: number] {
  const places = [...positions.keys()].filter((place) => Number.isFinite(positions[place]));
  const gap = (a: number, b: number): number => Math.abs(positions[places.at(a) ?? 0] - positions[places.at(b) ?? 0]);
  while (places.length > FEWEST_PREFIXED_POINTS && gap(0, 1) > FURTHEST_STEPS * gap(-3, -4) && gap(-3, -4) > 0)
    places.shift();
  while (places.length > FEWEST_PREFIXED_POINTS && gap(-1, -2) > FURTHEST_STEPS * gap(2, 3) && gap(2, 3) > 0)
    places.pop();
  return [places[0], places[places.length - 1] + 1];
}

/** Below the headings may stand a row of units, or Quasar's rows of types and of flags. The last may be empty. */
function underHeadings(below: TextRow[], first: number): { flags: string[]; body: TextRow[] } {
  const [second, third] = below;
  const word = second?.cells[first] ?? '';
  if (!QUASAR_NUMBERS.test(word)) return { flags: [], body: below.slice(UNIT.test(word) ? 1 : 0) };
  const hasFlags = third?.row === second.row + 1;
  return { flags: hasFlags ? third.cells : [], body: below.slice(hasFlags ? 2 : 1) };
}

/** R writes no heading over its row names, so each row has one more cell. */
const lacksCorner = (body: TextRow[], width: number, end: number): boolean =>
  body.length > 1 &&
  body.every(
    ({ cells }) => cells.length === width + 1 && /^\D|^\d+$/.test(cells[0]) && !Number.isNaN(wavenumberIn(cells[end])),
  );

export function findRowsHeading(opening: TextRow[], prefix: string | undefined): RowsHeading | null {
  const fewest = prefix === undefined ? FEWEST_POINTS : FEWEST_PREFIXED_POINTS;
  const axisIn = (index: number): number[] =>
    positionsIn(opening.at(index)?.cells ?? [], prefix).filter(Number.isFinite);
  let at = opening.findIndex(({ cells }, index) => cells.length >= fewest && axisIn(index).length >= fewest);
  if (at < 0) return null;
  // Some tables count their points in one row, and give the wavenumbers in the next.
  const next = axisIn(at + 1);
  if (
    countsColumns(axisIn(at)) &&
    next.length > FEWEST_PREFIXED_POINTS &&
    runsAsAxis(next.slice(-FEWEST_PREFIXED_POINTS))
  )
    at++;
  else if (prefix !== undefined && countsColumns(axisIn(at))) return null;

  const [own, above] = [opening[at].cells, opening[at - 1]?.cells ?? []];
  const [first, end] = spanOfAxis(positionsIn(own, prefix));
  const isDescribed = own.some(describesSpectrum);
  // Under headings that are not understood, the first spectrum must not pass for the wavenumbers.
  if (!isDescribed && !runsAsAxis(positionsIn(own.slice(first, end), prefix).filter(Number.isFinite))) return null;
  const over = !isDescribed && above.some(describesSpectrum) ? above : [];
  const width = Math.max(own.length, over.length);
  const cells = Array.from({ length: width }, (_, i) => ((i < first || i >= end) && over[i]) || (own[i] ?? ''));
  const { flags, body } = underHeadings(opening.slice(at + 1), first);
  const described =
    withUnitsBelow(
      cells,
      opening.at(at + 1)?.cells.map((cell, i) => (i >= first && i < end && UNIT.test(cell) ? '' : cell)),
    ) ?? cells;
  const corner = lacksCorner(body, width, end) ? [''] : [];
  return {
    cells: [...corner, ...described],
    first: first + corner.length,
    end: end + corner.length,
    prefix,
    flags,
    body: body.at(0),
  };
}
