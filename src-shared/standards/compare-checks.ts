import { extent, greatest, max, sum } from 'd3-array';
import type { Range } from '../spectrum/spectrum.ts';
import type { MeasuredBand } from './measure-standard.ts';

/** How far an axis has moved, in cm-1, at each end of a range. It is a straight line, and positive where bands read higher. */
export interface AxisMove {
  range: Range;
  by: [atLow: number, atHigh: number];
}

export interface CheckDifference {
  move: AxisMove;
  /** How far the band that fits that line worst lies from it, in cm-1, beyond its own uncertainty. */
  bend: number;
  /** Of the strongest band, as ratios. */
  width: number;
  signal: number;
  /** The highest band's height against the lowest's, as a ratio. Null for a standard with one band. */
  response: number | null;
}

/** Bands this far outside a range still say what the axis does inside it, in cm-1. */
const REACH = 200;
/** A stretch is told only from bands that span this share of the range. */
const LEAST_SPAN = 0.4;
/** Neighbours and baselines move a band by about this share of its width, however quiet the spectrum is. */
const LEAST_UNCERTAINTY = 0.01;

export function moveAt({ range: [low, high], by }: AxisMove, position: number): number {
  return by[0] + ((by[1] - by[0]) * (position - low)) / (high - low);
}

export const largestOf = ({ by }: AxisMove): number => greatest(by, Math.abs) ?? 0;

/** Two measurements of one standard, over a range. Null where they have no band in common. */
export function compareChecks(now: MeasuredBand[], then: MeasuredBand[], range: Range): CheckDifference | null {
  const shared = now.flatMap((band) => {
    const earlier = then.find(({ published }) => published === band.published);
    if (!earlier) return [];
    const uncertainty = Math.hypot(band.uncertainty, earlier.uncertainty, LEAST_UNCERTAINTY * band.width);
    return { band, earlier, x: band.published, moved: band.position - earlier.position, uncertainty };
  });
  const strongest = greatest(shared, ({ earlier }) => earlier.height);
  if (!strongest) return null;
  const inside = shared.filter(({ x }) => x > range[0] - REACH && x < range[1] + REACH);
  const pairs = inside.length > 0 ? inside : shared;

  type Pair = (typeof pairs)[number];
  const average = (value: (pair: Pair) => number): number =>
    sum(pairs, (pair) => value(pair) / pair.uncertainty ** 2) / sum(pairs, ({ uncertainty }) => uncertainty ** -2);
  const [centre, shift] = [average(({ x }) => x), average(({ moved }) => moved)];
  const [first = 0, last = 0] = extent(pairs, ({ x }) => x);
  const stretch =
    last - first < LEAST_SPAN * (range[1] - range[0])
      ? 0
      : average(({ x, moved }) => (x - centre) * (moved - shift)) / average(({ x }) => (x - centre) ** 2);
  const at = (x: number): number => shift + stretch * (x - centre);
  const gain = ({ band, earlier }: Pair): number => band.height / earlier.height;
  return {
    move: { range, by: [at(range[0]), at(range[1])] },
    bend: max(pairs, ({ x, moved, uncertainty }) => Math.abs(moved - at(x)) - 2 * uncertainty) ?? 0,
    width: strongest.band.width / strongest.earlier.width,
    signal: gain(strongest),
    response: shared.length > 1 ? gain(shared[shared.length - 1]) / gain(shared[0]) : null,
  };
}

/** Two exports of one acquisition differ by rounding alone, and two acquisitions by noise. */
export function hasSameBands(one: MeasuredBand[], other: MeasuredBand[]): boolean {
  const isSame = ({ position, height }: MeasuredBand, i: number): boolean =>
    Math.abs(position - other[i].position) < 0.005 && Math.abs(height / other[i].height - 1) < 1e-4;
  return one.length === other.length && one.every(isSame);
}
