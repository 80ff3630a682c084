import { refineLimits } from '../quality/refined-limits.ts';
import { Refusal } from '../refusal.ts';
import { classMeans } from './classifiers/class-statistics.ts';
import type { Cohort } from './cohort.ts';
import { fitDomain, shapesOf } from './familiarity.ts';
import { MODEL_FORMAT, MODEL_VERSION, parseModel, scoreClassMeans, type Model } from './model.ts';
import { parseRecipe, type RecipeInput } from './recipes/recipe.ts';
import { compareWithLibsvm, svmCheckWarnings } from './svm/libsvm-check.ts';
import { prepareValidation, validateByPatient, type ValidationOptions } from './validation/by-patient.ts';
import { spectrumDigest } from './validation/spectrum-digest.ts';
import { learningCurveOf, type LearningCurve } from './validation/learning-curve.ts';
import { validateAsPaper, type PaperReport } from './validation/paper-protocols.ts';
import { checkPermutations, permutationTest, type PermutationReport } from './validation/permutation.ts';
import type { ValidationReport } from './validation/report.ts';
import { openSession, type Session } from './validation/session.ts';
import { openStudy } from './validation/study.ts';
import type { Runner } from './validation/tasks.ts';

/** Jobs take only an unfitted recipe and a cohort with its patient IDs, so that leakage cannot be written. */
export type Job<Options, Result> = (
  runner: Runner,
  cohort: Cohort,
  recipe: RecipeInput,
  options: Options,
) => Promise<Result>;

export interface Seeded {
  seed?: number;
}

const DEFAULT_SEED = 1;

async function open(
  runner: Runner,
  cohort: Cohort,
  recipe: RecipeInput,
  { seed = DEFAULT_SEED }: Seeded,
): Promise<Session> {
  return openSession(openStudy(cohort, parseRecipe(recipe)), seed, runner);
}

async function begin(
  runner: Runner,
  cohort: Cohort,
  recipe: RecipeInput,
  options: Seeded,
  stage: string,
): Promise<Session> {
  const session = await open(runner, cohort, recipe, options);
  runner.stage(stage);
  return session;
}

export const validateJob: Job<ValidationOptions, ValidationReport> = async (runner, cohort, recipe, options) => {
  const session = await open(runner, cohort, recipe, options);
  const preparation = await prepareValidation(session, options);
  runner.stage('Validating');
  return (await validateByPatient(session, preparation, options)).report;
};

export const trainJob: Job<ValidationOptions, Model> = async (runner, cohort, recipe, options) => {
  const session = await open(runner, cohort, recipe, options);
  const preparation = await prepareValidation(session, options);
  const { technique, twoPeople, familiarityLimit } = preparation.examined;
  runner.stage('Validating and fitting');
  const { classes, rows, usualReplicates } = session.study;
  const fitAndCheck = async (): Promise<
    Pick<Model, 'pipeline'> & Pick<ValidationReport, 'diagnostics' | 'svmCheck'>
  > => {
    const { machines, ...fit } = await session.run('finalFit', session.rows, {
      plan: session.plan,
      seed: session.seed,
    });
    return {
      ...fit,
      svmCheck: machines.length > 0 ? compareWithLibsvm(machines, await runner.libsvmDecisions(machines)) : null,
    };
  };
  const [{ pipeline, diagnostics, svmCheck }, { report, heldOut, calibration, tolerances }, { meters }] =
    await Promise.all([
      fitAndCheck(),
      validateByPatient(session, preparation, options),
      session.run('finalGauge', session.spectra, { technique }),
    ]);
  const learnt = {
    axis: [...rows.axis],
    pipeline: { ...pipeline, steps: [...session.applied, ...pipeline.steps] },
    classMeans: classMeans(rows).map((mean) => [...mean]),
  };
  const model: Model = {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    classes,
    positive: report.positive,
    range: [rows.axis[0], rows.axis[rows.axis.length - 1]],
    unit: cohort.unit,
    usualReplicates,
    simulated: cohort.simulated,
    ...(options.context && { context: options.context }),
    qualityLimits: refineLimits(cohort),
    recipe: session.study.recipe,
    ...learnt,
    classMeanScores: scoreClassMeans(learnt),
    calibration,
    familiarity: { domain: fitDomain({ ...rows, values: shapesOf(rows.values) }), limit: familiarityLimit },
    guard: { meters, tolerances, measuredOn: 'held-out-patients', twoPeople },
    heldOut,
    trainingDigests: rows.values.map(spectrumDigest),
    report: { ...report, diagnostics, svmCheck, warnings: [...report.warnings, ...svmCheckWarnings(svmCheck)] },
  };
  // Whatever is returned has been shown to load again.
  return parseModel(JSON.stringify(model));
};

export const paperJob: Job<Seeded, PaperReport> = async (runner, cohort, recipe, options) => {
  const { name, paper } = parseRecipe(recipe);
  if (!paper)
    throw new Refusal(
      `The recipe "${name}" names no paper's protocol. Validate it by patient, or give it a "paper" entry.`,
    );
  return validateAsPaper(await begin(runner, cohort, recipe, options, "Following the paper's protocol"), paper);
};

export const permuteJob: Job<Seeded & { permutations: number }, PermutationReport> = async (
  runner,
  cohort,
  recipe,
  options,
) => {
  checkPermutations(options.permutations);
  return permutationTest(await begin(runner, cohort, recipe, options, 'Permuting'), options.permutations);
};

export const learningCurveJob: Job<Seeded, LearningCurve> = async (runner, cohort, recipe, options) =>
  learningCurveOf(await begin(runner, cohort, recipe, options, 'Training on fewer patients'));
