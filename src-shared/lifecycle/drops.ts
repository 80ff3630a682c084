import { max, median, min, pairs } from 'd3-array';
import { COPIED_WITHIN_MS } from '../formats/measuring-order.ts';

/** A scan of a drying series, by its number in the series. */
export interface SeriesScan {
  sequence: number;
  time: number;
}

export interface Drops<Scan> {
  /** The scans of drops that a later one has replaced. The arriving scan may be among them. */
  givenUp: Scan[];
  /** The series seems to have started again, but its files may only have been saved out of order. */
  isInDoubt: boolean;
}

/** In order of time, split wherever the numbers go back. */
function risingRuns<Scan extends SeriesScan>(scans: Scan[]): Scan[][] {
  const runs: Scan[][] = [];
  let previous = Infinity;
  for (const scan of scans.toSorted((a, b) => a.time - b.time || a.sequence - b.sequence)) {
    if (scan.sequence < previous) runs.push([]);
    runs[runs.length - 1].push(scan);
    previous = scan.sequence;
  }
  return runs;
}

const usualInterval = (runs: SeriesScan[][]): number =>
  median(runs.flatMap((run) => pairs(run, (a, b) => b.time - a.time))) ?? Infinity;

/**
 * A replicate is one deposit, whatever its files are called. This sorts out its drops as one more scan arrives under
 * its number. `present` includes excluded scans, and `hasRestarted` says that a drop has been given up before.
 */
export function sortOutDrops<Scan extends SeriesScan>(
  scan: Scan,
  present: Scan[],
  { timeIsAcquisition, hasRestarted }: { timeIsAcquisition: boolean; hasRestarted: boolean },
): Drops<Scan> {
  const surely = (givenUp: Scan[]): Drops<Scan> => ({ givenUp, isInDoubt: false });
  if (present.length === 0) return surely([]);
  const [first, last] = [min, max].map((end) => end(present, ({ sequence }) => sequence) ?? 0);
  // The last scan may be saved again, but a series that goes back to a number that it has had has started afresh.
  const repeatsNumber = scan.sequence < last && present.some(({ sequence }) => sequence === scan.sequence);
  const isOlder = present.every(({ time }) => scan.time < time);
  if (isOlder && (repeatsNumber || (hasRestarted && scan.sequence > first))) return surely([scan]);

  const runs = risingRuns([...present, scan]);
  const [earlier, latest] = [runs.slice(0, -1).flat(), runs[runs.length - 1]];
  const pause = latest[0].time - (earlier.at(-1)?.time ?? NaN);
  // The times of files count only if they show one clean break. Copying leaves them in any order.
  const showsRestart = timeIsAcquisition ? runs.length > 1 : runs.length === 2 && pause > COPIED_WITHIN_MS;
  if (!showsRestart) return surely(repeatsNumber ? present : []);
  // A new drop that has overwritten the start of an old one leaves the old one's end, right after its own.
  const meetsOldEnd = latest[latest.length - 1].sequence + 1 === earlier[0].sequence && pause > usualInterval(runs);
  return repeatsNumber || timeIsAcquisition || meetsOldEnd ? surely(earlier) : { givenUp: [], isInDoubt: true };
}
