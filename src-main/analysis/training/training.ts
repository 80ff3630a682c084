import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import type { Cohort } from '../../../src-shared/learn/cohort.ts';
import {
  learningCurveJob,
  paperJob,
  permuteJob,
  trainJob,
  validateJob,
  type Job,
} from '../../../src-shared/learn/jobs.ts';
import type { Model } from '../../../src-shared/learn/model.ts';
import { transferJob, type TransferOptions } from '../../../src-shared/learn/transfer/transfer-job.ts';
import { classifierOf, parseRecipe, type RecipeInput } from '../../../src-shared/learn/recipes/recipe.ts';
import type { Runner, TaskOutput } from '../../../src-shared/learn/validation/tasks.ts';
import { libsvmDecisions } from './libsvm.ts';
import { WorkerPool } from './worker-pool.ts';

export interface Progress {
  stage: string;
  /** Of this stage, from 0 to 1. */
  fraction: number;
}

export interface JobControl {
  onProgress?(progress: Progress): void;
  /** Aborting stops the workers at once, and the job rejects with the signal's reason. */
  signal?: AbortSignal;
  /** It changes the time taken, never the answer. By default, every core that memory allows. */
  threads?: number;
}

const WORKERS_BYTES = 1.2e9;
const IDLE_WORKER_BYTES = 30e6;
/** A fit holds its rows several times over: before and after each step, and in the kernels' memory. */
const COPIES_IN_A_FIT = 6;

function threadsFor({ axis, spectra }: Cohort, recipe: RecipeInput): number {
  const kernelBytes = classifierOf(parseRecipe(recipe).classifier).machines ? 4 * spectra.length ** 2 : 0;
  const workerBytes = IDLE_WORKER_BYTES + COPIES_IN_A_FIT * 8 * spectra.length * axis.length + kernelBytes;
  return Math.max(1, Math.min(availableParallelism(), Math.floor(WORKERS_BYTES / workerBytes)));
}

function pooledRunner(pool: WorkerPool, ended: AbortSignal, onProgress: JobControl['onProgress']): Runner {
  let count = { stage: '', tasks: 0, done: 0 };
  return {
    stage(stage) {
      count = { stage, tasks: 0, done: 0 };
      onProgress?.({ stage, fraction: 0 });
    },
    async run(name, rows, input) {
      const counted = count;
      let reached = 0;
      const advance = (fraction: number): void => {
        counted.done += fraction - reached;
        reached = fraction;
        onProgress?.({ stage: counted.stage, fraction: Math.min(1, counted.done / counted.tasks) });
      };
      counted.tasks++;
      const output = await pool.run({ name, rows, input }, advance);
      advance(1);
      return output as TaskOutput<typeof name>;
    },
    libsvmDecisions: (machines) => libsvmDecisions(machines, ended),
  };
}

function onWorkers<Options, Result>(
  job: Job<Options, Result>,
): (cohort: Cohort, recipe: RecipeInput, options: Options & JobControl) => Promise<Result> {
  return async (cohort, recipe, options) => {
    const { signal, onProgress, threads = threadsFor(cohort, recipe) } = options;
    signal?.throwIfAborted();
    const pool = new WorkerPool(threads);
    const ended = new AbortController();
    const cancelled = signal
      ? [once(signal, 'abort', { signal: ended.signal }).then(() => Promise.reject(signal.reason))]
      : [];
    try {
      return await Promise.race([
        job(pooledRunner(pool, ended.signal, onProgress), cohort, recipe, options),
        ...cancelled,
      ]);
    } finally {
      ended.abort();
      await pool.close();
    }
  };
}

/** Validates by patient, then fits the recipe on the whole cohort. */
export const train = onWorkers(trainJob);
export const validate = onWorkers(validateJob);
export const validateAsPaper = onWorkers(paperJob);
export const permute = onWorkers(permuteJob);
export const learningCurve = onWorkers(learningCurveJob);

/** Moves a model to the instrument that measured the standards. */
export function transfer(
  cohort: Cohort,
  model: Model,
  standards: Cohort,
  options: TransferOptions & JobControl,
): ReturnType<typeof transferJob> {
  return onWorkers((runner) => transferJob(runner, cohort, model, standards, options))(cohort, model.recipe, options);
}
