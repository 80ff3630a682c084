import type { SampleEvidence } from '../quality/evidence.ts';

export type EndedBy = 'gap' | 'operator' | 'signature';

/** One attempt at a sample on one instrument. */
export type MeasurementState =
  /** A manager has asked for it, and no scan counts yet. */
  | { kind: 'requested' }
  | { kind: 'measuring' }
  /** Too few replicates passed. It still takes further ones. */
  | { kind: 'failed' }
  | { kind: 'complete' }
  /** No more scans will come, so it is judged on the protocol's minimum. */
  | { kind: 'ended'; by: EndedBy };

export type MeasurementEvent =
  /** What its scans now amount to. */
  | { type: 'assessed'; evidence: SampleEvidence; isControl: boolean; wasRequested: boolean }
  | { type: 'ended'; by: EndedBy }
  /** A person is adding or replacing one of its replicates. */
  | { type: 'reopened' };

export type MeasurementEffect =
  /** The next scans may be another patient's, and must not be taken for more of this one. */
  'clear-bench' | 'assess-again';

export interface MeasurementStep {
  state: MeasurementState;
  effects: MeasurementEffect[];
}

export function isOpen({ kind }: MeasurementState): boolean {
  return kind === 'requested' || kind === 'measuring' || kind === 'failed';
}

export function newMeasurement(wasRequested: boolean): MeasurementState {
  return { kind: wasRequested ? 'requested' : 'measuring' };
}

function afterAssessment(
  state: MeasurementState,
  { evidence, isControl, wasRequested }: Extract<MeasurementEvent, { type: 'assessed' }>,
): MeasurementStep {
  // A control's run never opens again, whatever becomes of its scans: its repeat is a new run.
  if (state.kind === 'ended' || (isControl && state.kind === 'complete')) return { state, effects: [] };
  const { verdict, complete, replicates } = evidence;
  const hasFailed = verdict === 'invalid' && replicates.every((replicate) => replicate.state !== 'measuring');
  if (complete || (hasFailed && isControl)) {
    return { state: { kind: 'complete' }, effects: state.kind === 'complete' ? [] : ['clear-bench'] };
  }
  if (hasFailed) return { state: { kind: 'failed' }, effects: ['clear-bench'] };
  return { state: newMeasurement(wasRequested && replicates.length === 0), effects: [] };
}

export function nextMeasurement(state: MeasurementState, event: MeasurementEvent): MeasurementStep {
  switch (event.type) {
    case 'assessed':
      return afterAssessment(state, event);
    case 'ended': {
      if (state.kind === 'ended') return { state, effects: [] };
      // Even a complete one ends, since excluding a scan would otherwise open it again. A signed one stays as it was signed.
      const ended = { kind: 'ended', by: event.by } as const;
      if (isOpen(state)) return { state: ended, effects: ['clear-bench', 'assess-again'] };
      return { state: ended, effects: event.by === 'signature' ? [] : ['assess-again'] };
    }
    case 'reopened':
      return isOpen(state) ? { state, effects: [] } : { state: { kind: 'measuring' }, effects: ['assess-again'] };
  }
}
