import type { SampleEvidence } from '../quality/evidence.ts';

/** A scan by the numbers that its name gave it. */
interface NumberedScan {
  id: number;
  replicate: number | null;
  sequence: number | null;
}

type Place = Pick<NumberedScan, 'replicate' | 'sequence'>;

export function isSamePlace(a: Place, b: Place): boolean {
  return a.replicate !== null && a.replicate === b.replicate && a.sequence === b.sequence;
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
