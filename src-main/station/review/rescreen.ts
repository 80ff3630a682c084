import type { RescreenPreview } from '../../../src-shared/api/review.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getModel } from '../../store/models.ts';
import { sampleSummary } from '../../store/sample-summaries.ts';
import { getSample, markChanged, updateSample } from '../../store/samples.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Screening } from '../screening/screening.ts';
import type { Writer } from '../transactions/writer.ts';
import { nameOf, requireAsSeen, type Standing } from './standing.ts';

/** The assay's approved model, where it has not screened this sample; otherwise null. */
export function newerModelId(db: Database, { sample, summary: { status } }: Standing): number | null {
  if (status === 'waiting' || sample.controlId !== null || sample.decision === 'rejected') return null;
  const { modelId } = getBench(db, sample.benchId);
  // A collected sample may have the model already, which was withheld at the time.
  const isUnseen = modelId !== null && (modelId !== sample.modelId || status === 'collected');
  return isUnseen && getModel(db, modelId).state === 'approved' ? modelId : null;
}

async function preview(db: Database, screening: Screening, id: number): Promise<RescreenPreview[]> {
  const sample = getSample(db, id);
  const summary = sampleSummary(db, id);
  const modelId = newerModelId(db, { sample, summary });
  if (modelId === null) return [];
  const [{ outcome }] = await screening.analysis.calls.screen([screening.jobOf({ ...sample, modelId })]);
  const { patient, name, review, status, call, probabilities, score, distance, reasons } = summary;
  return [
    {
      sample: { id, resultId: sample.resultId, detailsVersion: sample.detailsVersion, patient, name, review },
      modelId,
      modelVersion: getModel(db, modelId).version,
      before: { status, call, probabilities, score, distance, reasons },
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
      for (const [place, standing] of requireAsSeen(db, samples).entries()) {
        const { id, modelId: earlier } = standing.sample;
        const { modelId } = samples[place];
        if (newerModelId(db, standing) !== modelId) {
          throw new Refusal(`The model for ${nameOf(standing)} has changed since the preview, so nothing was done.`);
        }
        updateSample(db, id, { modelId });
        markChanged(db, id);
        const change = { before: { modelId: earlier }, after: { modelId }, reason };
        appendAudit(db, actor, { action: 'sample.rescreened', subject: `sample ${id}`, ...change });
      }
    }),
});
