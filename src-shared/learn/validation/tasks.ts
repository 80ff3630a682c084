import { range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { distancesFrom, fitDomain } from '../familiarity.ts';
import { applySteps, fitPipeline, scoreSamples, type Fitted, type Pipeline, type Plan } from '../pipeline.ts';
import { classifierOf } from '../recipes/recipe.ts';
import { asSingleSpectra, takeRows, type LabelledRows, type Matrix } from '../rows.ts';
import type { MachineFit } from '../svm/machines.ts';
import type { RowSplit } from './folds.ts';
import { permuteFold } from './permuted-fold.ts';
import { writeShared, type SharedRows } from './shared-rows.ts';

export interface TaskContext {
  /** The rows that the task was sent with. */
  rows: LabelledRows;
  progress(fraction: number): void;
}

interface FitInput {
  plan: Plan;
  seed: number;
  leaveOneOut?: true;
}

export interface FoldResult {
  /** For each held sample, in order of first appearance. */
  scores: Matrix;
  /** For each held row, scored with no help from its replicates. */
  singleScores: Matrix;
  diagnostics: Diagnostics;
}

/**
 * The work that may be handed to another thread. Each result depends only on the task's input, seed included, which is
 * why one seed gives one answer on any number of threads.
 */
export const TASKS = {
  preprocess(
    { steps, from, to, into }: { steps: Fitted[]; from: number; to: number; into: SharedRows },
    { rows }: TaskContext,
  ): void {
    writeShared(into, applySteps(steps, takeRows(rows, range(from, to))).values, from);
  },

  fold(
    { plan, seed, split, ...options }: FitInput & { split: RowSplit; diagnose?: boolean },
    { rows, progress }: TaskContext,
  ): FoldResult {
    const { pipeline, diagnostics } = fitPipeline(plan, takeRows(rows, split.training), {
      ...options,
      random: seededRandom(seed),
      progress,
    });
    const held = takeRows(rows, split.held);
    const scores = scoreSamples(pipeline, held);
    const singleScores = scores.length === held.values.length ? scores : scoreSamples(pipeline, asSingleSpectra(held));
    return { scores, singleScores, diagnostics };
  },

  finalFit(
    { plan, seed, ...options }: FitInput,
    { rows, progress }: TaskContext,
  ): { pipeline: Pipeline; diagnostics: Diagnostics; machines: MachineFit[] } {
    const { pipeline, diagnostics, features } = fitPipeline(plan, rows, {
      ...options,
      random: seededRandom(seed),
      progress,
      diagnose: true,
    });
    return {
      pipeline,
      diagnostics,
      machines: classifierOf(plan.classifier).machines?.(pipeline.classifier.state, features) ?? [],
    };
  },

  /** For each row, its distance from the patients of the other folds. */
  heldOutDistances({ splits }: { splits: RowSplit[] }, { rows }: TaskContext): number[] {
    const distances = rows.values.map(() => 0);
    for (const split of splits) {
      const training = takeRows(rows, split.training);
      const domain = fitDomain(training.values, new Set(training.patients).size);
      distancesFrom(domain, takeRows(rows, split.held).values).forEach(
        (distance, index) => (distances[split.held[index]] = distance),
      );
    }
    return distances;
  },

  permuteFold,
};

export type TaskName = keyof typeof TASKS;
export type TaskInput<Name extends TaskName> = Parameters<(typeof TASKS)[Name]>[0];
export type TaskOutput<Name extends TaskName> = ReturnType<(typeof TASKS)[Name]>;

/** Whatever runs tasks: in the product, a pool of worker threads. */
export interface Runner {
  /** Starts a new count of progress under this name. */
  stage(name: string): void;
  run<Name extends TaskName>(name: Name, rows: SharedRows, input: TaskInput<Name>): Promise<TaskOutput<Name>>;
  /** Repeats the machines with LIBSVM and gives its decision values, or null if it fails. */
  libsvmDecisions(machines: MachineFit[]): Promise<number[][] | null>;
}
