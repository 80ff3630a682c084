import type { z } from 'zod';
import type { Random } from '../random.ts';
import type { Diagnostics } from './diagnostics.ts';
import type { Reference } from './preprocess/reference.ts';
import type { LabelledRows, Matrix, Rows, Split } from './rows.ts';
import type { MachineFit } from './svm/machines.ts';

/**
 * What `fit` reads besides its settings and the axis. It decides how often the engine runs a step: once for the
 * cohort, once for each validation fold, or again inside each tuning fold.
 */
export type LearnsFrom = 'nothing' | 'rows' | 'labels';

interface Method<Settings, State> {
  /** The name in a recipe file: `{"type": "snv", ...settings}`. */
  type: string;
  title: string;
  description: string;
  /** A `z.object` whose every field has a default, limits and `.meta({title})`: the recipe editor is built from it. */
  settings: z.ZodObject & z.ZodType<Settings>;
  /** Everything that `apply` or `score` needs, as plain JSON. It is checked whenever a model file is loaded. */
  state: z.ZodType<State>;
  /**
   * Set where a step returns one row a sample, or a classifier scores a sample as a whole. Any other method takes each row
   * on its own, and keeps the order.
   */
  combinesReplicates?: true;
}

export interface Step<Settings = unknown, State = unknown> extends Method<Settings, State> {
  learnsFrom: LearnsFrom;
  /** Set where the output columns are no longer wavenumbers. */
  makesFeatures?: true;
  /** Set where the values are still absorbance or counts as measured, so that a reference can be subtracted afterwards. */
  keepsUnit?: true;
  /** It learns what separates classes, and so is not offered for a quantity. */
  classesOnly?: true;
  infraredOnly?: true;
  /** The measured spectrum among the settings, which has to be in the cohort's unit. */
  referenceOf?(settings: Settings): Reference | null;
  fit(settings: Settings, rows: LabelledRows, random: Random): State;
  apply(state: State, rows: Rows): Rows;
  /** The rows given to `fit` that later steps may learn from. Held-out and screened rows are never dropped. */
  keep?(state: State, rows: LabelledRows): number[];
  /** Figures for the model card, from the final fit and the rows that it was given. */
  diagnose?(state: State, rows: LabelledRows): Diagnostics;
}

export interface FitContext {
  random: Random;
  /**
   * Stratified, patient-grouped folds of the training rows, for tuning. Steps that learn from labels are refitted in
   * each. There are fewer than `count` if a class has fewer patients, and none if it has only one.
   */
  innerFolds(count: number): Split[];
  /** False if `innerFolds` are plain subsets of the training rows, so that one Gram or distance matrix serves all. */
  refitsSteps: boolean;
  /** Set under a paper's protocol that tunes by leaving out one row at a time. */
  leaveOneOut?: true;
  /** A long search reports how far it has got, from 0 to 1. */
  progress?(fraction: number): void;
}

/** Takes labels by sample number. */
export type Relabelled = (labelOfSample: Int32Array) => Matrix;

/** The last stage of a recipe. */
export interface Classifier<Settings = unknown, State = unknown> extends Method<Settings, State> {
  /** Set for a regression: it is fitted to `rows.quantities`, and a row's one score is its predicted value. */
  predictsQuantity?: true;
  fit(settings: Settings, rows: LabelledRows, context: FitContext): State;
  /**
   * One finite score a class for each row, larger meaning likelier. A sample's score is the mean over its rows, and
   * its probabilities are a calibrated softmax of that, so scores should be on one scale from fold to fold.
   */
  score(state: State, rows: Rows): Matrix;
  /** Figures for the model card, from the final fit. */
  diagnose?(state: State, rows: LabelledRows, context: FitContext, settings: Settings): Diagnostics;
  /** The settings that refit this state with no more tuning. */
  settle?(settings: Settings, state: State): Settings;
  /**
   * A short cut for permutation tests: does once whatever needs no labels, then gives `use` a function from every
   * sample's label to the mean scores that `fit` and `score` would give each held sample, had they tuned on `inner`.
   */
  relabel?<Result>(settings: Settings, split: Split, inner: Split[], use: (scoreWith: Relabelled) => Result): Result;
  /** The support vector machines in a state, for the check against LIBSVM. */
  machines?(state: State, rows: LabelledRows): MachineFit[];
}

/** Infers the two types from the schemas. */
export function defineStep<Settings, State>(step: Step<Settings, State>): Step<Settings, State> {
  return step;
}

export function defineClassifier<Settings, State>(
  classifier: Classifier<Settings, State>,
): Classifier<Settings, State> {
  return classifier;
}

/** A fault in one input row of `apply`. The engine puts the patient and row, or the replicate, in front of the cause. */
export class RowFault extends Error {
  readonly sample: number;
  /** Which of the sample's rows, from 0. */
  readonly replicate: number;
  override name = 'RowFault';

  /** True also for a fault that has come back from another thread. */
  static is(error: unknown): error is RowFault {
    return error instanceof Error && error.name === 'RowFault';
  }

  /** `cause` continues a sentence: "is constant, so it cannot be scaled". */
  constructor(rows: Rows, row: number, cause: string) {
    super(cause);
    this.sample = rows.samples[row];
    this.replicate = rows.samples.subarray(0, row).filter((sample) => sample === this.sample).length;
  }
}
