import { z } from 'zod';
import type { Technique } from '../spectrum/spectrum.ts';
import type { AxisCorrection, RecordedCorrection } from '../standards/axis-correction.ts';
import type { JudgedCheck } from '../standards/judge-checks.ts';
import { call, id, named, reason } from './call.ts';
import type { Outcome, SampleSummary } from './samples.ts';

export type InstrumentCheck = JudgedCheck & { path: string };

/** What the bench's next sample would get. */
export interface CheckInForce {
  correction: AxisCorrection;
  modelVersion: number | null;
}

export interface InstrumentWarning {
  benchId: number;
  kind: 'failed-check' | 'common-shift';
  title: string;
  text: string;
}

export interface CheckChange {
  sample: Pick<SampleSummary, 'id' | 'patient' | 'name' | 'review' | 'isControl'>;
  /** Its assay, where the sample has several. */
  test: string | null;
  before: Outcome;
  after: Outcome;
  correction: RecordedCorrection | null;
}

/** The results that would get another correction. */
export interface DecisionPreview {
  total: number;
  released: number;
  /** The released ones first, then the newest, and at most 200. */
  changes: CheckChange[];
}

const proposal = { id, decision: z.enum(['voided', 'accepted']) };

export const instrumentCheckCalls = {
  'checks.list': call('operator', { benchId: id }).safeIn('simulation', 'backup').openTo('seat', 'viewer').returns<{
    technique: Technique;
    inForce: CheckInForce | null;
    /** The latest year's on the bench's instrument, newest first. */
    checks: InstrumentCheck[];
  }>(),
  /** Of one bench, or of all that are watched. */
  'checks.warnings': call('operator', { benchId: id.optional() })
    .safeIn('simulation', 'backup')
    .openTo('seat', 'viewer')
    .returns<InstrumentWarning[]>(),
  'checks.previewDecision': call('manager', proposal).safeIn('simulation').openTo('seat').returns<DecisionPreview>(),
  /** Screens the previewed results again. `released` is how many of them the preview said must be signed again. */
  'checks.decide': call('manager', { ...proposal, reason, released: z.int().min(0) })
    .safeIn('simulation')
    .openTo('seat')
    .changes(({ id }) => named('check', [id]))
    .returns(),
};
