import type { Seen } from '../../../src-shared/api/review.ts';
import type { SampleSummary } from '../../../src-shared/api/samples.ts';
import { labelOf } from '../../../src-shared/identifiers.ts';
import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement, isAnyDue, type Measurement, measurementsOfSample } from '../../store/measurements.ts';
import { getModel, type StoredModel } from '../../store/models.ts';
import { resultInBrief } from '../../store/results.ts';
import { countedScans, lastCorrection } from '../../store/scans.ts';
import { signaturesOfTest } from '../../store/signatures.ts';
import { type Test, testOfSample } from '../../store/tests.ts';
import type { ControlHolds } from '../quality/control-holds.ts';
import { summariesOf } from '../samples/summaries.ts';

/** A test, with its sample as the manager is shown it. */
export interface UnderReview {
  test: Test;
  summary: SampleSummary;
}

export const nameOf = ({ summary }: UnderReview): string => labelOf({ patient: summary.patient, sample: summary.name });

/** In the order given. */
export function underReview(db: Database, sampleIds: number[], holds?: ControlHolds): UnderReview[] {
  const summaries = summariesOf(db, sampleIds, holds);
  return sampleIds.map((id, place) => ({ test: testOfSample(db, id), summary: summaries[place] }));
}

/** The tests as they stand, provided that this is how the manager saw them. */
export function requireAsSeen(db: Database, seen: Seen[]): UnderReview[] {
  const ids = seen.map(({ id }) => id);
  if (new Set(ids).size < seen.length) throw new Refusal('A sample is named twice.');
  return underReview(db, ids).map((one, place) => {
    const { resultId, detailsVersion, sampleId } = one.test;
    if (one.summary.isControl) throw new Refusal(`${nameOf(one)} is a control, and no patient.`);
    // One that cannot be screened has no result, and can still be rejected or repeated.
    const isOutdated = resultId !== null && isAnyDue(db, sampleId);
    if (isOutdated || resultId !== seen[place].resultId || detailsVersion !== seen[place].detailsVersion) {
      throw new Refusal(`${nameOf(one)} has changed since it was shown, so nothing was done. Look at it again.`);
    }
    return one;
  });
}

/** A retired model may still correct a result that was released under it. */
function wasReleasedUnder(db: Database, testId: number, modelId: number): boolean {
  return signaturesOfTest(db, testId).some(
    ({ resultId }) => resultId && resultInBrief(db, resultId).modelId === modelId,
  );
}

/** Reassigning no longer allows it, but earlier versions of Amide did. */
function isPooled(db: Database, { measurementId, replicatesPassed, replicatesWanted }: SampleSummary): boolean {
  if (replicatesPassed <= replicatesWanted) return false;
  const origins = countedScans(db, measurementId).map(
    ({ id }) => lastCorrection(db, id)?.measurementId ?? measurementId,
  );
  return new Set(origins).size > 1;
}

/** Signing ends every measurement, and one that is then sound on its minimum would take an invalid result's place. */
function mayBeOvertaken(db: Database, { sampleId, measurementId }: Test): boolean {
  const isUnfinished = ({ id, state, replicatesPassed }: Measurement): boolean =>
    id !== measurementId && isOpen(state) && replicatesPassed > 0;
  return getMeasurement(db, measurementId).verdict !== 'sound' && measurementsOfSample(db, sampleId).some(isUnfinished);
}

/** Why the result cannot be released, whatever the controls say; null where it can. */
export function obstacleTo(
  db: Database,
  { test, summary }: UnderReview,
  isInDoubt: (model: StoredModel) => boolean,
): string | null {
  if (summary.held) return 'A conflict in the Inbox holds it.';
  if (isAnyDue(db, test.sampleId)) return 'It is being screened.';
  if (summary.repeat === 'requested') return 'Its repeat has not been measured yet.';
  if (summary.repeat === 'measuring') return 'Its repeat is not finished.';
  if (summary.countedScans === 0) return 'None of its scans counts.';
  if (test.resultId === null) return 'Replicates are missing or still drying.';
  if (mayBeOvertaken(db, test)) return 'An earlier measurement of it is not finished.';
  if (isPooled(db, summary))
    return 'It pools the scans of two samples. Reassign or exclude those that are not its own.';
  const { modelId } = resultInBrief(db, test.resultId);
  if (modelId === null) return 'No approved model has screened it.';
  const model = getModel(db, modelId);
  const { state, version } = model;
  if (state === 'approved' && isInDoubt(model))
    return `Model ${version}, which screened it, is in doubt. On its card, retire it or keep it in use.`;
  if (state === 'approved' || (state === 'retired' && wasReleasedUnder(db, test.id, modelId))) return null;
  return `Model ${version}, which screened it, is ${state === 'draft' ? 'not approved' : 'retired'}.`;
}
