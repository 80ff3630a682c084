import { constants, getPriority, setPriority } from 'node:os';
import type { CohortExploration, CohortFacts } from '../../src-shared/api/cohorts.ts';
import type { StepEffect } from '../../src-shared/api/training.ts';
import type { CohortOptions } from '../../src-shared/formats/tables/cohort-rows.ts';
import { readExtrasSheet } from '../../src-shared/formats/tables/extras-sheet.ts';
import { readLabelSheet } from '../../src-shared/formats/tables/label-sheet.ts';
import { pseudonymisedCohortCsv } from '../../src-shared/formats/tables/pseudonymised-cohort.ts';
import { type CohortRow, withExtras } from '../../src-shared/learn/cohort.ts';
import { exploreCohort } from '../../src-shared/learn/explore/explore-cohort.ts';
import { parseModel, withTargets } from '../../src-shared/learn/model.ts';
import { parseRecipe, type Recipe, type Spec } from '../../src-shared/learn/recipes/recipe.ts';
import type { Targets } from '../../src-shared/learn/validation/call-zone.ts';
import type { Protocol } from '../../src-shared/quality/protocol.ts';
import { type CohortOptions as Simulation, simulateCohort } from '../../src-shared/simulator/cohort.ts';
import type { Range, Spectrum } from '../../src-shared/spectrum/spectrum.ts';
import { parentChannel, spawnThread } from './processes/channel.ts';
import { connect, Restartable } from './processes/rpc.ts';
import { storedSampleScreener } from './screening/stored-samples.ts';
import { readAssayFile, writeAssayFile } from './workbench/assay-file.ts';
import { CohortShelf, extraColumnsOf } from './workbench/cohort-shelf.ts';
import { cohortForAssay, cohortFromSamples, Upload } from './workbench/cohort-sources.ts';
import { describeModel } from './workbench/describe-model.ts';
import { checkOwnRecipe, checkRecipe, recipeCatalogue, withinRange } from './workbench/recipe-catalogue.ts';
import type {
  CohortView,
  DescribedModel,
  JobOutcome,
  JobRequest,
  MeasuredSample,
  WorkbenchStore,
} from './workbench/requests.ts';
import { previewLastStep } from './workbench/step-preview.ts';
import type { JobCalls } from './workbench/training-job.entry.ts';

// Threads started from here on inherit it. A process that is lower already may not raise itself.
setPriority(Math.max(getPriority(), constants.priority.PRIORITY_LOW));

const upload = new Upload();
let job: Restartable<JobCalls> | undefined;

const calls = {
  upload: upload.add.bind(upload),

  async importCohort(
    partsKey: string,
    files: CohortOptions & { upload: string; size: number },
    protocol: Protocol,
    simulated: boolean,
  ): Promise<CohortFacts> {
    const cohort = await cohortForAssay(upload.take(files.upload, files.size), protocol, files);
    return shelf.keep(partsKey, { ...cohort, simulated: simulated || cohort.simulated });
  },

  async collectCohort(
    partsKey: string,
    samples: MeasuredSample[],
    simulated: boolean,
    notes: string[],
  ): Promise<CohortFacts> {
    const cohort = await cohortFromSamples(samples, storedSampleScreener(store).screen);
    return shelf.keep(partsKey, { ...cohort, simulated, notes: [...notes, ...cohort.notes] });
  },

  simulateCohort: (partsKey: string, options: Simulation): Promise<CohortFacts> =>
    shelf.keep(partsKey, { ...simulateCohort(options), notes: [] }),

  async rows(partsKey: string): Promise<Omit<CohortRow, 'extras'>[]> {
    const { rows } = await shelf.whole(partsKey);
    return rows.map(({ patient, sample, replicate, label, source }) => ({ patient, sample, replicate, label, source }));
  },

  async spectrum(partsKey: string, row: number): Promise<Spectrum> {
    const { axis, spectra } = await shelf.whole(partsKey);
    return { x: axis, y: spectra[row].slice() };
  },

  async explore(view: CohortView, normalise: boolean): Promise<CohortExploration> {
    const cohort = await shelf.view(view);
    return { ...exploreCohort(cohort, { normalise }), rows: cohort.kept };
  },

  exportCohort: async (view: CohortView): Promise<Uint8Array> =>
    new TextEncoder().encode(pseudonymisedCohortCsv(await shelf.view(view))),

  /** The cohort's further columns with those of one more sheet, and the names of them all. */
  async addColumns(view: CohortView, bytes: Uint8Array): Promise<Required<CohortView> & { columns: string[] }> {
    const sheet = await readExtrasSheet(bytes);
    const columns = extraColumnsOf(withExtras(await shelf.view(view), sheet));
    const extras = new Map(view.extras);
    for (const [patient, cells] of sheet) extras.set(patient, { ...extras.get(patient), ...cells });
    return { ...view, extras: [...extras], columns };
  },

  readLabelSheet,
  recipeCatalogue,
  checkOwnRecipe,
  parseRecipe,

  prepareRecipes: (recipes: unknown[], cohort: Range, assay: Range): Recipe[] =>
    recipes.map((recipe) => withinRange(checkRecipe(recipe), cohort, assay)),

  preview: async (view: CohortView, steps: Spec[]): Promise<StepEffect> =>
    previewLastStep(await shelf.view(view), steps),

  readModel(bytes: Uint8Array): DescribedModel {
    const text = new TextDecoder().decode(bytes);
    return describeModel(parseModel(text), text);
  },

  retarget: async (modelId: number, targets: Targets): Promise<DescribedModel> =>
    describeModel(withTargets(parseModel(await store.modelText(modelId)), targets)),

  readAssayFile,

  async writeAssayFile(name: string, protocol: Protocol, modelIds: number[]): Promise<Uint8Array> {
    const models: string[] = [];
    for (const id of modelIds) models.push(await store.modelText(id));
    return writeAssayFile({ name, protocol, models });
  },

  /** One at a time. */
  async runJob(view: CohortView, request: JobRequest): Promise<JobOutcome> {
    const thread = new Restartable<JobCalls>(() => spawnThread('training-job'), {
      modelText: store.modelText,
      reportProgress: store.reportProgress.asEvent,
    });
    job = thread;
    try {
      const { run } = thread.calls;
      return await run(await shelf.view(view), request);
    } finally {
      thread.close();
    }
  },

  cancelJob: (): void => job?.close(),
};

/** Cohorts and training have a process of their own, at a lower priority, so that they never delay a patient. */
export type TrainingCalls = typeof calls;

const store = connect<WorkbenchStore>(parentChannel(), calls);
const shelf = new CohortShelf(store);
