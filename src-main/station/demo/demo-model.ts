import { PLS_DA } from '../../../src-shared/learn/recipes/papers.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../../../src-shared/quality/protocols.ts';
import { STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getJob } from '../../store/jobs.ts';
import { addCohort } from '../assays/cohorts.ts';
import { startTraining } from '../assays/jobs.ts';
import type { Training } from '../assays/training.ts';
import type { Screening } from '../screening/screening.ts';
import { approveModel } from '../settings/models.ts';
import type { Writer } from '../transactions/writer.ts';

export const SIMULATED_INSTRUMENT = 'Simulated instrument';

const PATIENTS = 60;

/** Goes the way that a manager would, so that the cohort is there to explore and to train on again. */
export async function trainDemoModel(
  db: Database,
  writer: Writer,
  screening: Screening,
  training: Training,
  assayId: number,
  protocol: PresetId,
): Promise<void> {
  const cohortId = await addCohort(
    db,
    writer,
    training,
    STATION_ACTOR,
    { assayId, name: 'Simulated patients' },
    { ...PRESET_PROTOCOLS[protocol], instruments: [SIMULATED_INSTRUMENT] },
    (calls, partsKey) => calls.simulateCohort(partsKey, { protocol, patients: PATIENTS, seed: 1 }),
  );
  const [jobId] = await startTraining(db, writer, training, STATION_ACTOR, { cohortId, recipes: [PLS_DA] });
  await training.finishQueue();
  const { modelId, failure } = getJob(db, jobId);
  if (modelId === null) throw new Error(`The simulated model could not be trained. ${failure}`);
  approveModel(db, writer, screening, STATION_ACTOR, { id: modelId, override: 'For the simulated instrument only.' });
}
