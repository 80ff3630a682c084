import { PLS_DA } from '../../../src-shared/learn/recipes/papers.ts';
import type { RecipeInput } from '../../../src-shared/learn/recipes/recipe.ts';
import { PRESET_PROTOCOLS, type PresetId } from '../../../src-shared/quality/protocols.ts';
import { ANALYTES, hasChemistry } from '../../../src-shared/simulator/chemistry.ts';
import type { Analyte } from '../../../src-shared/simulator/substances.ts';
import { STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getJob } from '../../store/jobs.ts';
import { addCohort } from '../assays/cohorts.ts';
import { startTraining } from '../assays/jobs.ts';
import type { Training } from '../assays/training.ts';
import type { Screening } from '../screening/screening.ts';
import { saveAssayQuantity } from '../settings/assay-quantity.ts';
import { approveModel } from '../settings/models.ts';
import { setPanel } from '../settings/panels.ts';
import { ensurePresetAssay } from '../settings/preset-folder.ts';
import { addAssay } from '../settings/settings.ts';
import type { Writer } from '../transactions/writer.ts';

export const SIMULATED_INSTRUMENT = 'Simulated instrument';

const PATIENTS = 60;
/** A value says more than a class does, and the demonstration must start quickly. */
const PATIENTS_FOR_A_QUANTITY = 40;

const REGRESSION: RecipeInput = {
  name: 'pls-r on shapes',
  description: 'PLS regression on the first derivative, scaled so that a deposit’s thickness does not count.',
  steps: [{ type: 'despike' }, { type: 'savitzky-golay', window: 11, derivative: 1 }, { type: 'snv' }],
  classifier: { type: 'pls-r' },
};

/** With no `analyte` it is the call. */
export interface DemoAssay {
  assayId: number;
  analyte?: Analyte;
}

/** A serum's call is the head of a panel. */
export function addDemoAssays(db: Database, writer: Writer, protocol: PresetId): DemoAssay[] {
  const leadId = ensurePresetAssay(db, writer, protocol, true);
  const analytes = hasChemistry(protocol) ? (Object.keys(ANALYTES) as Analyte[]) : [];
  const members = writer.change(() =>
    analytes.map((analyte) => {
      const assayId = addAssay(db, true, STATION_ACTOR, ANALYTES[analyte].name, PRESET_PROTOCOLS[protocol]);
      saveAssayQuantity(db, STATION_ACTOR, assayId, ANALYTES[analyte]);
      setPanel(db, STATION_ACTOR, assayId, leadId);
      return { assayId, analyte };
    }),
  );
  return [{ assayId: leadId }, ...members];
}

/** Goes the way that a manager would, so that the cohort is there to explore and to train on again. */
export async function trainDemoModel(
  db: Database,
  writer: Writer,
  screening: Screening,
  training: Training,
  { assayId, analyte }: DemoAssay,
  protocol: PresetId,
): Promise<void> {
  const cohortId = await addCohort(
    db,
    writer,
    training,
    STATION_ACTOR,
    { assayId, name: 'Simulated patients' },
    { ...PRESET_PROTOCOLS[protocol], instruments: [SIMULATED_INSTRUMENT] },
    (calls, partsKey) =>
      calls.simulateCohort(partsKey, {
        protocol,
        patients: analyte ? PATIENTS_FOR_A_QUANTITY : PATIENTS,
        seed: 1,
        panel: hasChemistry(protocol),
        analyte,
      }),
  );
  const [jobId] = await startTraining(db, writer, training, STATION_ACTOR, {
    cohortId,
    recipes: [analyte ? REGRESSION : PLS_DA],
  });
  await training.finishQueue();
  const { modelId, failure } = getJob(db, jobId);
  if (modelId === null) throw new Error(`The simulated model could not be trained. ${failure}`);
  approveModel(db, writer, screening, STATION_ACTOR, { id: modelId, override: 'For the simulated instrument only.' });
}
