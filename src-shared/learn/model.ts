import { z } from 'zod';
import { SAMPLING_MODES } from '../quality/protocol.ts';
import { refinedLimitsSchema } from '../quality/refined-limits.ts';
import { Refusal } from '../refusal.ts';
import { distancesFrom, domainSchema } from './familiarity.ts';
import { pipelineSchema, scoreSamples } from './pipeline.ts';
import { firstProblem, recipeSchema } from './recipes/recipe.ts';
import { asSamples } from './rows.ts';
import { calibrationSchema } from './validation/calibration.ts';
import { fitCallZone, parseTargets, type Targets } from './validation/call-zone.ts';
import { heldOutCaseSchema } from './validation/held-out.ts';
import { reportSchema } from './validation/report.ts';

export const MODEL_FORMAT = 'amide-model';
export const MODEL_VERSION = 1;
export const MOST_MODEL_BYTES = 500 * 2 ** 20;

const numbers = z.array(z.number());

/** What the training spectra were measured with. A model gives no call elsewhere until it is verified there. */
export const modelContextSchema = z.object({
  technique: z.enum(['ftir', 'raman']),
  samplingMode: z.enum(SAMPLING_MODES),
  specimen: z.string(),
  instrument: z.string().nullable(),
});

export type ModelContext = z.infer<typeof modelContextSchema>;

const modelSchema = z.object({
  format: z.literal(MODEL_FORMAT),
  version: z.literal(MODEL_VERSION),
  /** Every list by class follows this order. */
  classes: z.array(z.string()).min(2),
  positive: z.string(),
  /** The wavenumbers that a spectrum is resampled to, and their ends. */
  axis: numbers.min(2),
  range: z.tuple([z.number(), z.number()]),
  unit: z.enum(['absorbance', 'counts']),
  usualReplicates: z.int().min(1),
  simulated: z.boolean(),
  context: modelContextSchema.optional(),
  qualityLimits: refinedLimitsSchema,
  recipe: recipeSchema,
  pipeline: pipelineSchema,
  calibration: calibrationSchema,
  familiarity: z.object({ domain: domainSchema, limit: z.number().positive() }),
  /** For each class, the mean of its spectra as measured, on `axis`. */
  classMeans: z.array(numbers),
  /** Kept so that the targets can be changed with no refit. */
  heldOut: z.array(heldOutCaseSchema).min(2),
  /** Digests of the training spectra, so that a test on a new cohort can tell if it is not new. */
  trainingDigests: numbers,
  report: reportSchema,
});

export type Model = z.infer<typeof modelSchema>;

/** Each field may be well formed and the whole still not fit together, so the model is also tried on its own class means. */
function inconsistency(model: Model): string | undefined {
  const { classes, axis, range, classMeans, calibration, report, heldOut } = model;
  const byClass = [
    classMeans,
    calibration.usual.offsets,
    calibration.single.offsets,
    report.calls.thresholds,
    report.calls.byClass,
    report.classes,
  ];
  if (
    [...byClass, ...heldOut.map(({ probabilities }) => probabilities)].some((list) => list.length !== classes.length)
  ) {
    return 'its lists do not match its classes';
  }
  if (
    new Set(classes).size < classes.length ||
    !classes.includes(model.positive) ||
    classes.some((label, k) => label !== report.classes[k])
  ) {
    return 'its classes are not those that it was validated on';
  }
  if (
    axis.some((x, point) => x <= axis[point - 1]) ||
    range[0] !== axis[0] ||
    range[1] !== axis.at(-1) ||
    classMeans.some((mean) => mean.length !== axis.length)
  ) {
    return 'its axis does not match its range or its spectra';
  }
  try {
    const means = classMeans.map((mean) => new Float64Array(mean));
    const scores = scoreSamples(model.pipeline, asSamples(new Float64Array(axis), [means]));
    const usable =
      scores[0].length === classes.length && distancesFrom(model.familiarity.domain, means).every(Number.isFinite);
    return usable ? undefined : 'its learnt values do not fit together';
  } catch {
    return 'its learnt values do not fit together';
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('This is not a model file, or it has been cut short: it is not valid JSON.');
  }
}

/** Reads a model file. It is data throughout, and no part of it is ever run. */
export function parseModel(text: string): Model {
  const json = parseJson(text);
  const heading = z.object({ format: z.literal(MODEL_FORMAT), version: z.int() }).safeParse(json);
  if (!heading.success) throw new Refusal('This is not an Amide model file.');
  if (heading.data.version > MODEL_VERSION)
    throw new Refusal('This model was made by a newer version of Amide. Update Amide to use it.');
  const parsed = modelSchema.safeParse(json);
  if (!parsed.success) throw new Refusal(`The model file is damaged. ${firstProblem(parsed.error)}`);
  const problem = inconsistency(parsed.data);
  if (problem) throw new Refusal(`The model file is damaged: ${problem}.`);
  return parsed.data;
}

/** The same model with another indeterminate zone, and the held-out figures that go with it. */
export function withTargets(model: Model, targets: Targets): Model {
  const { heldOut, report, classes, positive } = model;
  const calls = fitCallZone(
    heldOut,
    parseTargets(targets),
    classes.indexOf(positive),
    heldOut.length / report.patients,
  );
  return { ...model, report: { ...report, calls } };
}
