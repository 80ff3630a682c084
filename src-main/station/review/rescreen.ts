import type { RescreenPreview } from '../../../src-shared/api/review.ts';
import { outcomeOf } from '../../../src-shared/api/samples.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement, markDue } from '../../store/measurements.ts';
import { getModel } from '../../store/models.ts';
import { pinMethod, pinnedModel } from '../../store/tests.ts';
import type { Handlers } from '../calls/handler.ts';
import { jobOfMeasurement } from '../screening/jobs.ts';
import type { Screening } from '../screening/screening.ts';
import type { Writer } from '../transactions/writer.ts';
import { nameOf, requireAsSeen, underReview, type UnderReview } from './under-review.ts';

/** The assay's approved model, where it has not screened this sample; otherwise null. */
export function newerModelId(db: Database, { test, summary }: UnderReview): number | null {
  if (summary.isControl || test.review === 'rejected' || test.review === 'withdrawn') return null;
  const pinned = pinnedModel(db, test.id, test.measurementId);
  const { modelId } = getBench(db, test.benchId);
  // A collected sample may have the model already, which was withheld at the time.
  if (pinned === undefined || modelId === null || (modelId === pinned && summary.status !== 'collected')) return null;
  const isWaiting =
    summary.held || (test.resultId === null && getMeasurement(db, test.measurementId).verdict !== 'sound');
  return !isWaiting && getModel(db, modelId).state === 'approved' ? modelId : null;
}

async function preview(db: Database, screening: Screening, id: number): Promise<RescreenPreview[]> {
  const [{ test, summary }] = underReview(db, [id]);
  const modelId = newerModelId(db, { test, summary });
  if (modelId === null) return [];
  const { outcome } = await screening.tryOut(jobOfMeasurement(db, getMeasurement(db, test.measurementId), modelId));
  const { patient, name, review } = summary;
  return [
    {
      sample: { id, resultId: test.resultId, detailsVersion: test.detailsVersion, patient, name, review },
      modelId,
      modelVersion: getModel(db, modelId).version,
      before: outcomeOf(summary),
      after: outcome,
    },
  ];
}

export const rescreenHandlers = (
  db: Database,
  writer: Writer,
  screening: Screening,
): Handlers<'review.previewRescreen' | 'review.rescreen'> => ({
  'review.previewRescreen': async ({ sampleIds }) => {
    const previews: RescreenPreview[] = [];
    // One at a time, so that the sample on the bench never waits behind them.
    for (const id of new Set(sampleIds)) previews.push(...(await preview(db, screening, id)));
    return previews;
  },

  'review.rescreen': ({ samples, reason }, { actor }) =>
    writer.change(() => {
      for (const [place, one] of requireAsSeen(db, samples).entries()) {
        const { id: testId, sampleId, measurementId } = one.test;
        const { modelId } = samples[place];
        if (newerModelId(db, one) !== modelId) {
          throw new Refusal(`The model for ${nameOf(one)} has changed since the preview, so nothing was done.`);
        }
        const { protocolId, assignedModelId } = jobOfMeasurement(db, getMeasurement(db, measurementId));
        pinMethod(db, { testId, measurementId, protocolId, modelId });
        markDue(db, measurementId);
        const change = { before: { modelId: assignedModelId }, after: { modelId }, reason };
        appendAudit(db, actor, { action: 'sample.rescreened', subject: `sample ${sampleId}`, ...change });
      }
    }),
});
