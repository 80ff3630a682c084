import { PLS_DA } from '../../../src-shared/learn/recipes/papers.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../../../src-shared/quality/protocols.ts';
import { getJob } from '../../store/jobs.ts';
import { addCohort } from '../assays/cohorts.ts';
import { startTraining } from '../assays/jobs.ts';
import { approveModel } from '../settings/models.ts';
import type { Station } from '../station.ts';

export const SIMULATED_INSTRUMENT = 'Simulated instrument';

const PATIENTS = 60;

/** Goes the way that a manager would, so that the cohort is there to explore and to train on again. */
export async function trainDemoModel(station: Station, assayId: number, protocol: PresetId): Promise<void> {
  const cohortId = await addCohort(
    station,
    { assayId, name: 'Simulated patients' },
    { ...PRESET_PROTOCOLS[protocol], instruments: [SIMULATED_INSTRUMENT] },
    (calls, partsKey) => calls.simulateCohort(partsKey, { protocol, patients: PATIENTS, seed: 1 }),
  );
  const [jobId] = await startTraining(station, { cohortId, recipes: [PLS_DA] });
  await station.training.finishQueue();
  const { modelId, failure } = getJob(station.db, jobId);
  if (modelId === null) throw new Error(`The simulated model could not be trained. ${failure}`);
  approveModel(station, { id: modelId, override: 'For the simulated instrument only.' });
}
