import { max, min } from 'd3-array';
import type { SampleEvidence } from '../quality/evidence.ts';

/** A scan by the numbers that its name gave it. */
export interface NumberedScan {
  id: number;
  replicate: number | null;
  sequence: number | null;
  time: number;
}

type Place = Pick<NumberedScan, 'replicate' | 'sequence'>;

export function isSamePlace(a: Place, b: Place): boolean {
  return a.replicate !== null && a.replicate === b.replicate && a.sequence === b.sequence;
}

/**
 * A replicate is one deposit, whatever its files are called. This says which drop a numbered scan of a drying series is
 * of: the present one, a new one that takes its place, or one that was given up. `present` and `givenUp` are the
 * scans under its replicate's number, and an excluded scan is still one of the present drop.
 */
export function dropOf(
  scan: Omit<NumberedScan, 'id'> & { sequence: number; timeIsAcquisition: boolean },
  present: NumberedScan[],
  givenUp: NumberedScan[],
): 'same' | 'new' | 'given-up' {
  if (present.length === 0) return 'same';
  const [first, last] = [min, max].map((end) => end(present, ({ sequence }) => sequence) ?? 0);
  const isOlder = present.every(({ time }) => scan.time < time);
  if (isOlder && scan.sequence > first && (givenUp.length > 0 || scan.timeIsAcquisition)) return 'given-up';
  // The last scan may be saved again, but a series that goes back to an earlier number has started afresh.
  const isTaken = present.some((other) => isSamePlace(other, scan));
  const isNewer = scan.timeIsAcquisition && present.every(({ time }) => scan.time > time);
  return scan.sequence < last && (isTaken || isNewer) ? 'new' : 'same';
}

/** How many deposits these scans of one measurement make, leaving out those that `evidence` shows to be of no use. */
export function countUsableDeposits(scans: NumberedScan[], evidence: SampleEvidence | null): number {
  const replicateOf = new Map(evidence?.replicates.flatMap((one) => one.scans.map(({ id }) => [id, one])));
  const deposits = scans.flatMap(({ id, replicate }) => {
    const { number, state } = replicateOf.get(id) ?? { number: replicate ?? -id, state: 'measuring' };
    return state === 'passed' || state === 'measuring' ? number : [];
  });
  return new Set(deposits).size;
}
