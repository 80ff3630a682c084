import { deviation, greatest, mean } from 'd3-array';
import { reportedAmount } from './amounts.ts';
import type { Outcome } from './api/samples.ts';

/** How two models can differ on one sample, the gravest first. */
export const DIFFERENCES = ['call', 'flag', 'status', 'value'] as const;
export type Difference = (typeof DIFFERENCES)[number];

export interface OutcomePair {
  approved: Outcome;
  candidate: Outcome;
}

/** The candidate's value less the approved model's. */
export interface ValueDifferences {
  pairs: number;
  mean: number;
  /** Null for a single pair. */
  deviation: number | null;
  /** The one farthest from zero. */
  largest: number;
}

/** Null where they agree. Two values do unless their flags differ, or the candidate's lies outside the other's interval. */
export function differenceBetween({ approved, candidate }: OutcomePair): Difference | null {
  if (approved.status !== candidate.status) return 'status';
  if (approved.call !== candidate.call) return 'call';
  if (!approved.amount || !candidate.amount) return null;
  if (approved.amount.flag !== candidate.amount.flag) return 'flag';
  const [was, is] = [reportedAmount(approved.amount), reportedAmount(candidate.amount)];
  const isOutside = was.interval !== null && (is.value < was.interval[0] || is.value > was.interval[1]);
  return was.comparator !== is.comparator || isOutside ? 'value' : null;
}

/** Over the samples for which both give a number: beyond a validated range there is none. */
export function valueDifferences(pairs: OutcomePair[]): ValueDifferences | null {
  const differences = pairs.flatMap(({ approved: { amount: was }, candidate: { amount: is } }) =>
    was && is && reportedAmount(was).interval && reportedAmount(is).interval ? is.value - was.value : [],
  );
  const [middle, largest] = [mean(differences), greatest(differences, (one) => Math.abs(one))];
  if (middle === undefined || largest === undefined) return null;
  return { pairs: differences.length, mean: middle, deviation: deviation(differences) ?? null, largest };
}
