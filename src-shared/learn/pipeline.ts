import { z } from 'zod';
import type { Random } from '../random.ts';
import { Refusal } from '../refusal.ts';
import { CLASSIFIERS } from './classifier-registry.ts';
import type { Diagnostics } from './diagnostics.ts';
import { classifierOf, stepOf, typedSchema, type Recipe, type Spec } from './recipes/recipe.ts';
import {
  asSingleSpectra,
  groupMeans,
  groupRows,
  takeRows,
  withLabels,
  type LabelledRows,
  type Matrix,
  type Rows,
  type Split,
} from './rows.ts';
import { STEPS } from './step-registry.ts';
import type { FitContext } from './step.ts';
import { standardisationSchema, standardise } from './transfer/standardisation.ts';
import { patientSplits, splitAt } from './validation/folds.ts';

/** The part of a recipe that is still to be fitted. */
export type Plan = Pick<Recipe, 'steps' | 'classifier'>;

export interface Fitted {
  type: string;
  state: unknown;
}

export const pipelineSchema = z.object({
  /** Set in a model that was moved to a second instrument. It comes before the steps. */
  standardisation: standardisationSchema.optional(),
  steps: z.array(typedSchema(STEPS, ({ state }) => z.object({ state }))),
  classifier: typedSchema(CLASSIFIERS, ({ state }) => z.object({ state })),
});

export type Pipeline = z.output<typeof pipelineSchema>;

export function mergeDiagnostics(parts: Diagnostics[]): Diagnostics {
  return parts.reduce((all, part) => ({ ...all, ...part, chosen: { ...all.chosen, ...part.chosen } }), {});
}

export interface FittedSteps {
  steps: Fitted[];
  /** The training rows as the last step leaves them. */
  rows: LabelledRows;
  diagnostics: Diagnostics[];
}

export function fitSteps(specs: Spec[], training: LabelledRows, random: Random, diagnose = false): FittedSteps {
  let rows = training;
  const diagnostics: Diagnostics[] = [];
  const steps = specs.map((spec) => {
    const step = stepOf(spec);
    const state = step.fit(step.settings.parse(spec), rows, random);
    if (diagnose && step.diagnose) diagnostics.push(step.diagnose(state, rows));
    if (step.keep) rows = takeRows(rows, step.keep(state, rows));
    rows = withLabels(step.apply(state, rows), rows);
    return { type: spec.type, state };
  });
  return { steps, rows, diagnostics };
}

export function applySteps(steps: Fitted[], input: Rows): Rows {
  return steps.reduce((rows, fitted) => stepOf(fitted).apply(fitted.state, rows), input);
}

/** Fits steps on a split's training rows and puts both sides through them. */
export function transformSplit(specs: Spec[], { training, held }: Split, random: Random): Split {
  const { steps, rows } = fitSteps(specs, training, random);
  return { training: rows, held: withLabels(applySteps(steps, held), held) };
}

/** The steps before the first that meets the test, and the rest. */
export function divideSteps<Typed extends { type: string }>(
  specs: Typed[],
  startsRest: (step: ReturnType<typeof stepOf>) => boolean,
): [Typed[], Typed[]] {
  const first = specs.findIndex((spec) => startsRest(stepOf(spec)));
  return first < 0 ? [specs, []] : [specs.slice(0, first), specs.slice(first)];
}

export function divideAtLabels(specs: Spec[]): [unsupervised: Spec[], supervised: Spec[]] {
  return divideSteps(specs, ({ learnsFrom }) => learnsFrom === 'labels');
}

/** The steps that leave a spectrum and need no labels, and the rest. */
export function divideAtFeatures<Typed extends { type: string }>(steps: Typed[]): [spectral: Typed[], rest: Typed[]] {
  return divideSteps(steps, (step) => step.learnsFrom === 'labels' || Boolean(step.makesFeatures));
}

export interface FitOptions extends Pick<FitContext, 'random' | 'leaveOneOut' | 'progress'> {
  diagnose?: boolean;
}

export interface PipelineFit {
  pipeline: Pipeline;
  /** The training rows as the classifier saw them. */
  features: LabelledRows;
  diagnostics: Diagnostics;
}

export function fitPipeline(plan: Plan, training: LabelledRows, { diagnose, ...options }: FitOptions): PipelineFit {
  const [unsupervised, supervised] = divideAtLabels(plan.steps);
  const before = fitSteps(unsupervised, training, options.random, diagnose);
  const after = fitSteps(supervised, before.rows, options.random, diagnose);
  const tuningSplits = (count: number): Split[] =>
    options.leaveOneOut
      ? [...new Set(before.rows.patients)].map((patient) => splitAt(before.rows, before.rows.patients, patient))
      : patientSplits(before.rows, count, options.random);
  const context: FitContext = {
    ...options,
    refitsSteps: supervised.length > 0,
    innerFolds: (count) => tuningSplits(count).map((split) => transformSplit(supervised, split, options.random)),
  };
  const classifier = classifierOf(plan.classifier);
  const settings = classifier.settings.parse(plan.classifier);
  const state = classifier.fit(settings, after.rows, context);
  const ofClassifier = diagnose && classifier.diagnose ? classifier.diagnose(state, after.rows, context, settings) : {};
  return {
    pipeline: {
      steps: [...before.steps, ...after.steps],
      classifier: { type: classifier.type, state },
    },
    features: after.rows,
    diagnostics: mergeDiagnostics([...before.diagnostics, ...after.diagnostics, ofClassifier]),
  };
}

function scoreRows(
  { standardisation, steps, classifier }: Pipeline,
  input: Rows,
): { scores: Matrix; samples: number[][] } {
  const features = applySteps(steps, standardisation ? standardise(standardisation, input) : input);
  const scores = classifierOf(classifier).score(classifier.state, features);
  if (scores.every((row) => row.every(Number.isFinite))) return { scores, samples: groupRows(features.samples) };
  throw new Refusal(
    `The ${classifier.type} classifier gave a score that is not a number. Check the recipe's scaling and settings.`,
  );
}

/** Each sample's mean class scores, in the order in which the samples first appear. Validation and screening share it. */
export function scoreSamples(pipeline: Pipeline, input: Rows): Matrix {
  const { scores, samples } = scoreRows(pipeline, input);
  return groupMeans(scores, samples);
}

/** The same, and the scores of each row with no help from its replicates. */
export function scoreSamplesAndSingles(pipeline: Pipeline, input: Rows): { scores: Matrix; singleScores: Matrix } {
  const { scores, samples } = scoreRows(pipeline, input);
  const methods = [...pipeline.steps.map(stepOf), classifierOf(pipeline.classifier)];
  const wereHelped = samples.length < input.values.length && methods.some((method) => method.combinesReplicates);
  return {
    scores: groupMeans(scores, samples),
    singleScores: wereHelped ? scoreRows(pipeline, asSingleSpectra(input)).scores : scores,
  };
}
