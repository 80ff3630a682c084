import type { Seen } from '../../../src-shared/api/review.ts';
import type { SampleSummary } from '../../../src-shared/api/samples.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import type { Database } from '../../store/database.ts';
import { getModel } from '../../store/models.ts';
import { countedSpan } from '../../store/review.ts';
import { modelOfResult } from '../../store/results.ts';
import { summariesWithIds } from '../../store/sample-summaries.ts';
import { getSample, type SampleRow } from '../../store/samples.ts';
import { signaturesOfSample } from '../../store/signatures.ts';
import { labelOf } from '../intake/decision.ts';

export interface Standing {
  sample: SampleRow;
  summary: SampleSummary;
}

export const nameOf = ({ summary }: Standing): string => labelOf({ patient: summary.patient, sample: summary.name });

export const isSigned = ({ reviewState }: SampleRow): boolean =>
  reviewState === 'released' || reviewState === 'rejected';

/** The samples as they stand, provided that this is how the manager saw them. */
export function requireAsSeen(db: Database, seen: Seen[]): Standing[] {
  const ids = seen.map(({ id }) => id);
  if (new Set(ids).size < seen.length) throw new Refusal('A sample is named twice.');
  const summaries = summariesWithIds(db, ids);
  return seen.map(({ id, resultId, detailsVersion }, place) => {
    const sample = getSample(db, id);
    const standing = { sample, summary: summaries[place] };
    if (sample.controlId !== null) throw new Refusal(`${nameOf(standing)} is a control, and no patient.`);
    const isScreened = sample.revision === sample.screenedRevision;
    if (!isScreened || sample.resultId !== resultId || sample.detailsVersion !== detailsVersion) {
      throw new Refusal(`${nameOf(standing)} has changed since it was shown, so nothing was done. Look at it again.`);
    }
    return standing;
  });
}

/** A retired model may still correct a result that was released under it. */
function wasReleasedUnder(db: Database, sampleId: number, modelId: number): boolean {
  return signaturesOfSample(db, sampleId).some(({ resultId }) => modelOfResult(db, resultId) === modelId);
}

/** Why the result cannot be released, whatever the controls say; null where it can. */
export function obstacleTo(db: Database, { sample, summary }: Standing): string | null {
  if (summary.held) return 'A conflict in the Inbox holds it.';
  if (sample.revision !== sample.screenedRevision) return 'It is being screened.';
  if (sample.repeatReason !== null) return 'Its repeat has not been measured yet.';
  if (!countedSpan(db, sample.id)) return 'None of its scans counts.';
  if (summary.status === 'waiting') return 'Replicates are missing or still drying.';
  const modelId = modelOfResult(db, sample.resultId);
  if (modelId === null) return 'No approved model has screened it.';
  const { state, version } = getModel(db, modelId);
  if (state === 'approved' || (state === 'retired' && wasReleasedUnder(db, sample.id, modelId))) return null;
  return `Model ${version}, which screened it, is ${state === 'draft' ? 'not approved' : 'retired'}.`;
}
