import { deviation, mean } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { dot } from '../kernels/dense.ts';
import type { Calibrator } from '../validation/calibration.ts';
import { type ClinicalValue, matchValues, type Predictor, whyFarOutside } from './predictors.ts';

const numbers = z.array(z.number());

const predictorSchema: z.ZodType<Predictor> = z.discriminatedUnion('kind', [
  z.object({ name: z.string(), kind: z.literal('number'), range: z.tuple([z.number(), z.number()]) }),
  z.object({ name: z.string(), kind: z.literal('category'), categories: z.array(z.string()).min(2) }),
]);

/**
 * Late fusion. Each of a model's outputs, the log odds of a class or the value of a quantity, becomes
 * `spectralWeight` times what the spectra gave, plus its row of `weights` times the sample's terms.
 */
export const fusionSchema = z.object({
  predictors: z.array(predictorSchema).min(1),
  /** Of each column of `columnsOf`, among the training samples. */
  centres: numbers,
  spreads: numbers,
  spectralWeight: z.number().positive(),
  weights: z.array(numbers),
});

export type Fusion = z.infer<typeof fusionSchema>;
export type Scaling = Pick<Fusion, 'predictors' | 'centres' | 'spreads'>;

/** A number as it is, and a column of 0 or 1 for each category. */
function columnsOf(predictors: Predictor[], given: ClinicalValue[]): number[] {
  const { values, lacking } = matchValues(predictors, given);
  if (lacking.length > 0) throw new Refusal(`The model needs a value for ${lacking.join(', ')}.`);
  return predictors.flatMap((predictor, place) => {
    const { value } = values[place];
    return predictor.kind === 'number' ? Number(value) : predictor.categories.map((each) => Number(each === value));
  });
}

/** Categories keep their scale, so that the weight of a rare one stays small. */
export function fitScaling(predictors: Predictor[], samples: ClinicalValue[][]): Scaling {
  const rows = samples.map((values) => columnsOf(predictors, values));
  const isNumber = predictors.flatMap((each) => (each.kind === 'number' ? true : each.categories.map(() => false)));
  return {
    predictors,
    centres: isNumber.map((_, column) => mean(rows, (row) => row[column]) ?? 0),
    spreads: isNumber.map((scaled, column) => (scaled && deviation(rows, (row) => row[column])) || 1),
  };
}

/** A constant, and then the scaled columns. */
export function termsOf({ predictors, centres, spreads }: Scaling, values: ClinicalValue[]): number[] {
  return [1, ...columnsOf(predictors, values).map((value, column) => (value - centres[column]) / spreads[column])];
}

function evidenceOf(fusion: Fusion, values: ClinicalValue[]): number[] {
  const terms = termsOf(fusion, values);
  return fusion.weights.map((weights) => dot(weights, terms));
}

/** For one sample, its clinical values only move the calibration, so whatever reads a calibrator serves as it is. */
export function joinCalibrator(
  fusion: Fusion,
  { slope, reach, offsets }: Calibrator,
  values: ClinicalValue[],
): Calibrator {
  const { spectralWeight } = fusion;
  return {
    slope: spectralWeight * slope,
    reach,
    offsets: evidenceOf(fusion, values).map((evidence, k) => spectralWeight * offsets[k] + evidence),
  };
}

export function joinValue(fusion: Fusion, spectral: number, values: ClinicalValue[]): number {
  return fusion.spectralWeight * spectral + evidenceOf(fusion, values)[0];
}

/** Why these values allow no confident result, if they do not. */
export function doubtAboutValues(
  { predictors }: Fusion,
  given: ClinicalValue[],
): { reason: string; instruction: string } | null {
  const { values } = matchValues(predictors, given);
  const place = values.findIndex(({ value }, i) => whyFarOutside(predictors[i], value));
  if (place < 0) return null;
  const { name, value } = values[place];
  return { reason: whyFarOutside(predictors[place], value) ?? '', instruction: `Check the value of ${name}` };
}

/** Whether its lists match its predictors and a model of this many outputs. */
export function fitsTogether({ predictors, centres, spreads, weights }: Fusion, outputs: number): boolean {
  const width = predictors.flatMap((each) => (each.kind === 'number' ? each.name : each.categories)).length;
  return (
    centres.length === width &&
    spreads.length === width &&
    spreads.every((spread) => spread > 0) &&
    weights.length === outputs &&
    weights.every((row) => row.length === width + 1)
  );
}
