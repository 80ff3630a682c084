import { commonest } from '../../commonest.ts';
import { Refusal } from '../../refusal.ts';
import { quoted } from '../refusals.ts';

const NUMBER_WITH_UNIT =
  /^(.{0,24}?)(-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?)[ _]?(?:[([]?(?:cm\^?[-−_.]?1|1\/cm|nm)[)\]]?)?$/i;
const THOUSANDS_GAP = /(?<=\d)[ '’](?=\d{3}(?!\d))/;
/** R puts an X before a heading that is a number, hyperSpec `spc.`, and Quasar `C#`. */
const USUAL_PREFIX = /^(c#)?(x|wn|wavenumber|spc\.?x?)?[_ ]?$/i;

function split(heading: string): { prefix: string; digits: string } | null {
  // Full-width digits and superscripts become plain ones, and thousands lose the space or apostrophe after them.
  const match = heading.length < 60 && NUMBER_WITH_UNIT.exec(heading.normalize('NFKC').replace(THOUSANDS_GAP, ''));
  return match ? { prefix: match[1].toLowerCase(), digits: match[2] } : null;
}

function digitsIn(heading: string, prefix?: string): string | null {
  const parts = split(heading);
  return parts && (prefix === undefined ? USUAL_PREFIX.test(parts.prefix) : parts.prefix === prefix)
    ? parts.digits
    : null;
}

/** NaN for any other heading. `prefix` is what a table puts before each of its wavenumbers, if that is unusual. */
export const wavenumberIn = (heading: string, prefix?: string): number =>
  Number(digitsIn(heading, prefix)?.replace(',', '.') ?? NaN);

/** Such as `abs_` in `abs_1000`. */
export const commonestPrefix = (headings: string[]): string | undefined =>
  commonest(headings.flatMap((heading) => split(heading)?.prefix ?? []));

export function runsOneWay(positions: number[]): boolean {
  const [first, second] = positions;
  const goesOn = (position: number, i: number): boolean =>
    i === 0 || (position - positions[i - 1]) * (second - first) > 0;
  return positions.length >= 3 && positions.every(goesOn);
}

/** Whether numbers run as an axis does, and not as a few IDs, replicates or measured values do. */
export const runsAsAxis = (positions: number[]): boolean =>
  runsOneWay(positions) && Math.max(positions[0], positions[positions.length - 1]) >= 50;

/** Where a spreadsheet groups thousands, 1016 is headed 1,016 or 1.016, and the axis leaps from the hundreds to the ones. */
export function axisOf(headings: string[], prefix?: string): Float64Array {
  const axis = Float64Array.from(headings, (heading) => wavenumberIn(heading, prefix));
  const isGrouped = headings.map((heading) => /^[1-9][.,]\d{3}$/.test(digitsIn(heading, prefix) ?? ''));
  const others = axis.filter((_, i) => !isGrouped[i]);
  if (others.length === axis.length || others.some((position) => position < 100 || position >= 1000)) return axis;
  if (others.length === 0) {
    throw new Refusal(
      `The heading ${quoted(headings[0])} may hold a decimal mark or a thousands separator. Give the wavenumbers in cm-1, with no thousands separators.`,
    );
  }
  return axis.map((position, i) => (isGrouped[i] ? Math.round(1000 * position) : position));
}

/** Near-infrared tables are often in nm, and can be validated as they are. */
export const nanometreNotes = (heading: string): string[] =>
  /(?<![a-z])nm\b/i.test(heading) ? ['The axis is in nm. Its numbers are used as they stand, and shown as cm⁻¹.'] : [];
