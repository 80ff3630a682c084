import { z } from 'zod';
import type { Difference, OutcomePair, ValueDifferences } from '../compare-outcomes.ts';
import { call, id, named } from './call.ts';
import type { SampleSummary } from './samples.ts';

export interface ComparedSample
  extends OutcomePair, Pick<SampleSummary, 'id' | 'testId' | 'patient' | 'name' | 'measuredAt'> {
  /** Its reference diagnosis or value, where one has been entered. */
  reference: string | null;
}

export interface CandidateComparison {
  isRunning: boolean;
  /** The samples measured from then on are compared, until it was stopped. */
  since: number;
  stoppedAt: number | null;
  compared: number;
  /** Those that it has yet to answer, as their scans now stand. */
  unanswered: number;
  /** Those of patients that it was trained on, which would flatter it and are left out. */
  trainedOn: number;
  /** How many samples differ in each way. */
  counts: Record<Difference, number>;
  values: ValueDifferences | null;
  /** The gravest first, then the newest, and at most 500. */
  differing: (ComparedSample & { difference: Difference })[];
}

/** `id` is a draft model's. */
export const candidateCalls = {
  /** It also takes the samples of the last `days`. Started again, it catches up on those that it missed. */
  'candidates.start': call('manager', { id, days: z.int().min(0).max(366).default(0) })
    .safeIn('simulation')
    .openTo('seat')
    .changes(({ id }) => named('model', [id]))
    .returns(),
  'candidates.stop': call('manager', { id })
    .safeIn('simulation')
    .openTo('seat')
    .changes(({ id }) => named('model', [id]))
    .returns(),
  /** Null where it has never been a candidate. */
  'candidates.compare': call('manager', { id })
    .safeIn('simulation', 'backup')
    .openTo('seat', 'viewer')
    .returns<CandidateComparison | null>(),
};
