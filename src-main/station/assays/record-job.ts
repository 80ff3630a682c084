import type { JobOutcome } from '../../analysis/workbench/requests.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { getCohort } from '../../store/cohorts.ts';
import { type JobRow, stillQueued, updateJob } from '../../store/jobs.ts';
import { addTrainingPatients } from '../../store/models.ts';
import { addModel } from '../settings/models.ts';
import type { Station } from '../station.ts';

function keepModel(
  station: Station,
  { id: jobId, cohortId }: JobRow,
  trained: Required<JobOutcome>['trained'],
): number {
  const { assayId, instruments } = getCohort(station.db, cohortId);
  const facts = { ...trained.facts, origin: { jobId, cohortId, instruments } };
  const modelId = addModel(station, assayId, { ...trained, facts }, STATION_ACTOR);
  addTrainingPatients(station.db, modelId, trained.patientKeys);
  return modelId;
}

/** Neither of these does anything for a job that was cancelled meanwhile. */
export function recordOutcome(station: Station, job: JobRow, { answer, trained, finding }: JobOutcome): void {
  const { db } = station;
  station.change(() => {
    if (!stillQueued(db, job.id)) return;
    const modelId = trained ? keepModel(station, job, trained) : job.modelId;
    updateJob(db, job.id, { state: 'done', modelId, finding: finding ?? null, answer: JSON.stringify(answer) });
    appendAudit(db, STATION_ACTOR, {
      action: 'training.finished',
      subject: `job ${job.id}`,
      after: { modelId, finding },
    });
  });
}

export function recordFailure(station: Station, { id }: JobRow, failure: string): void {
  const { db } = station;
  station.change(() => {
    if (!stillQueued(db, id)) return;
    updateJob(db, id, { state: 'failed', failure });
    appendAudit(db, STATION_ACTOR, { action: 'training.failed', subject: `job ${id}`, reason: failure });
  });
}
