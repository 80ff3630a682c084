import { type DeclaredUnit, isTransmittance } from './spectrum.ts';

/** A step this many times the steps beside it is no part of the spectrum. */
const JUMP = 5;
const NEIGHBOURS = 8;
/** A baseline that was rounded or clipped to zero leaves it by less than this share of the largest value. */
const GENTLE_SHARE = 1e-3;
const SHORTEST_BLANK = 3;

/** Whether the values from `edge` onwards, going in `direction`, start with a jump from `fill`. */
function jumpsFrom(fill: number, y: Float64Array, edge: number, direction: 1 | -1): boolean {
  let [sum, steps] = [0, 0];
  const isData = (value: number): boolean => Number.isFinite(value) && value !== fill;
  for (let i = edge; steps < NEIGHBOURS && isData(y[i + direction]); i += direction, steps++) {
    sum += Math.abs(y[i + direction] - y[i]);
  }
  return Math.abs(y[edge] - fill) * steps > JUMP * sum;
}

function isFilling(y: Float64Array, start: number, end: number, unit: DeclaredUnit, largest: () => number): boolean {
  const [atStart, atEnd] = [start === 0, end === y.length];
  if (atStart && atEnd) return false;
  const isLong = end - start >= SHORTEST_BLANK;
  if (!atStart && !atEnd) return isLong && jumpsFrom(0, y, start - 1, -1) && jumpsFrom(0, y, end, 1);
  if (isTransmittance(unit)) return true;
  const edge = atStart ? end : start - 1;
  const jumps = jumpsFrom(0, y, edge, atStart ? 1 : -1);
  if (unit === 'counts') return isLong && jumps;
  return jumps || (isLong && Math.abs(y[edge]) > GENTLE_SHARE * largest());
}

/**
 * Turns into NaN, in place, the zeros with which software pads the ends and blanks regions. A zero that the spectrum
 * runs into smoothly is data: baseline-corrected spectra end that way.
 */
export function blankPadding(y: Float64Array, unit: DeclaredUnit): void {
  const last = y.length - 1;
  // Arithmetic on a padded spectrum, such as an offset, leaves the same other number at both ends.
  if (y[0] !== 0 && y[0] === y[last] && jumpsFrom(y[0], y, last - 1, -1) && unit !== 'counts') {
    y[0] = y[last] = NaN;
  }
  const largest = (): number => y.reduce((most, value) => Math.max(most, Math.abs(value) || 0), 0);
  for (let start = y.indexOf(0); start >= 0;) {
    let end = start;
    while (end <= last && y[end] === 0) end++;
    if (isFilling(y, start, end, unit, largest)) y.fill(NaN, start, end);
    start = y.indexOf(0, end);
  }
}
