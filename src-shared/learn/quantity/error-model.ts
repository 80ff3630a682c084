import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { least, mean, quantile, sum } from 'd3-array';
import { z } from 'zod';
import type { Interval } from '../merit/intervals.ts';

/** How far a model's values lie from the reference. The first three are variances. */
export const errorModelSchema = z.object({
  /** At a value v the variance is constant + proportional * v² (Rocke and Lorenzato's two components). */
  constant: z.number().positive(),
  proportional: z.number().nonnegative(),
  /** Between the values of one sample's single spectra. */
  betweenReplicates: z.number().nonnegative(),
  /** The standard deviations that 95% of samples lie within. */
  reach: z.number().positive(),
});

export type ErrorModel = z.infer<typeof errorModelSchema>;

export interface Prediction {
  reference: number;
  predicted: number;
}

export const COVERAGE = 0.95;
/** Of the mean variance, the parts that are tried as proportional. */
const PROPORTIONAL_SHARES = [0, 0.25, 0.5, 0.75, 0.9];
/** χ² at 5%: the error is taken as constant unless the patients show otherwise. */
const PRICE_OF_A_SHARE = 3.84;
/** Of a value's size. It keeps an interval open where a model is exact. */
const ROUNDING = 1e-9;

type Variances = Pick<ErrorModel, 'constant' | 'proportional'>;

const varianceAt = ({ constant, proportional }: Variances, value: number): number =>
  constant + proportional * value ** 2;
const squaredError = ({ reference, predicted }: Prediction): number => (predicted - reference) ** 2;

function fitVariances(cases: Prediction[], patients: number): Variances {
  const typicalSquare = mean(cases, ({ predicted }) => predicted ** 2) || 1;
  const fits = PROPORTIONAL_SHARES.map((share) => {
    const shape = { constant: 1 - share, proportional: share / typicalSquare };
    const found = mean(cases, (each) => squaredError(each) / varianceAt(shape, each.predicted)) ?? 0;
    const size = Math.max(found, ROUNDING ** 2 * typicalSquare);
    const variances = { constant: size * shape.constant, proportional: size * shape.proportional };
    const logs = sum(cases, ({ predicted }) => Math.log(varianceAt(variances, predicted)));
    return { variances, deviance: (logs * patients) / cases.length + (share > 0 ? PRICE_OF_A_SHARE : 0) };
  });
  return (least(fits, ({ deviance }) => deviance) ?? fits[0]).variances;
}

/** From the held-out predictions of so many patients. The reach is Student's, or the errors' own where their tails are heavier. */
export function fitErrorModel(cases: Prediction[], patients: number, betweenReplicates: number): ErrorModel {
  const variances = fitVariances(cases, patients);
  const own = quantile(cases, COVERAGE, (each) =>
    Math.sqrt(squaredError(each) / varianceAt(variances, each.predicted)),
  );
  const reach = Math.max(own ?? 0, tQuantile((1 + COVERAGE) / 2, Math.max(1, patients - 1)));
  return { ...variances, betweenReplicates, reach };
}

/** Fewer replicates than the cohort usually had make it wider. More do not narrow it, since nothing has shown that. */
export function predictionInterval(error: ErrorModel, value: number, replicates: number, usual: number): Interval {
  const lacking = error.betweenReplicates * Math.max(0, 1 / replicates - 1 / usual);
  const half = error.reach * Math.sqrt(varianceAt(error, value) + lacking);
  return [value - half, value + half];
}
