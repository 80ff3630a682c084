import type { ReviewRow } from '../../../src-shared/api/review.ts';
import { listWatchedBenches } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getPatient } from '../../store/patients.ts';
import { batchPage, repeatsWanted, reviewChoices } from '../../store/review.ts';
import { summariesWithIds } from '../../store/sample-summaries.ts';
import { getSample } from '../../store/samples.ts';
import type { Handlers } from '../calls/handler.ts';
import { controlHolds } from '../quality/control-holds.ts';
import { judgeRuns } from '../quality/judge-runs.ts';
import { inSlices } from '../transactions/in-slices.ts';
import { newerModelId } from './rescreen.ts';
import { isSigned, obstacleTo } from './standing.ts';

function reviewRows(db: Database, ids: number[]): ReviewRow[] {
  const holdsOf = controlHolds(db);
  return summariesWithIds(db, ids).map((summary) => {
    const sample = getSample(db, summary.id);
    return {
      ...summary,
      resultId: sample.resultId,
      detailsVersion: sample.detailsVersion,
      patientName: getPatient(db, sample.patientId).name,
      measuredAt: sample.lastScanAt,
      amends: sample.signatureId !== null,
      obstacle: isSigned(sample) ? null : obstacleTo(db, { sample, summary }),
      controlHolds: holdsOf(sample),
      canRescreen: newerModelId(db, { sample, summary }) !== null,
    };
  });
}

export const batchHandlers = (
  db: Database,
): Handlers<'review.list' | 'review.ids' | 'review.choices' | 'review.repeatsWanted'> => ({
  'review.list': async (batch) => {
    // Where a control has been measured since the last call, judging years of runs is a job of its own.
    await inSlices(listWatchedBenches(db), ({ id }) => judgeRuns(db, id));
    // In one transaction, since each of a page's thousand small queries would otherwise lock the file anew.
    return db.transaction(() => {
      const { total, ids } = batchPage(db, batch);
      return { total, rows: reviewRows(db, ids) };
    });
  },

  'review.ids': (batch) => batchPage(db, { ...batch, offset: 0 }, Number.MAX_SAFE_INTEGER).ids,

  'review.choices': () => reviewChoices(db),

  'review.repeatsWanted': ({ benchId }) => repeatsWanted(db, benchId),
});
