import type { ReviewState, Signature } from '../api/signatures.ts';

/** What a manager last signed, with what it covers. */
export type Decision =
  | { kind: 'unsigned' }
  /** `resultId` is null once its details, or its reference range, have been corrected: no result is then as it was signed. */
  | { kind: 'released'; signatureId: number; resultId: number | null }
  /** It covers the scans that the sample had then, and no others. */
  | { kind: 'rejected' | 'withdrawn'; signatureId: number; scanIds: number[] };

/** One assay on one sample. */
export interface TestState {
  review: ReviewState;
  decision: Decision;
  /** Null while there is none to give. */
  resultId: number | null;
}

export type TestEvent =
  /** `scanIds` are those that count in the reported measurement. */
  | { type: 'measured'; resultId: number | null; scanIds: number[]; isRepeatOpen: boolean }
  | { type: 'details-corrected' }
  | { type: 'released'; signatureId: number }
  /** `scanIds` are those that count in any of the sample's measurements. */
  | { type: 'rejected'; signatureId: number; scanIds: number[] };

export const NEW_TEST: TestState = { review: 'pending', decision: { kind: 'unsigned' }, resultId: null };

export const isRejected = (review: ReviewState): boolean => review === 'rejected' || review === 'withdrawn';

/** Whether the latest signature is still the whole truth. */
export function isSigned(review: ReviewState): boolean {
  return review === 'released' || isRejected(review);
}

/** A rejection that was signed by mistake is taken back by a release, but never as part of a batch. */
export function canBeReleased(review: ReviewState, batchSize: number): boolean {
  return !isSigned(review) || (review !== 'released' && batchSize === 1);
}

export function signatureKind(act: Signature['decision'], earlier: Signature['decision'] | null): Signature['kind'] {
  if (act === 'rejected') return earlier === 'released' ? 'withdrawal' : 'rejection';
  return earlier === null ? 'release' : 'amendment';
}

function reviewAfter(decision: Decision, now: Extract<TestEvent, { type: 'measured' }>): ReviewState {
  if (decision.kind === 'released') {
    return now.resultId !== null && now.resultId === decision.resultId ? 'released' : 'amended';
  }
  if (now.isRepeatOpen) return 'repeat';
  if (decision.kind === 'unsigned') return 'pending';
  return now.scanIds.every((id) => decision.scanIds.includes(id)) ? decision.kind : 'amended';
}

export function nextTest(state: TestState, event: TestEvent): TestState {
  const { decision, resultId } = state;
  switch (event.type) {
    case 'measured':
      return { decision, resultId: event.resultId, review: reviewAfter(decision, event) };
    case 'details-corrected':
      // Only a released report tells anything of its patient.
      if (decision.kind !== 'released') return state;
      return { resultId, review: 'amended', decision: { ...decision, resultId: null } };
    case 'released':
      return { resultId, review: 'released', decision: { kind: 'released', signatureId: event.signatureId, resultId } };
    case 'rejected': {
      const kind = decision.kind === 'released' ? 'withdrawn' : 'rejected';
      return { resultId, review: kind, decision: { kind, signatureId: event.signatureId, scanIds: event.scanIds } };
    }
  }
}
