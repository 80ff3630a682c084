import { median } from 'd3-array';
import { z } from 'zod';
import { discriminantSchema, discriminantScores } from '../classifiers/lda.ts';
import { principalComponents } from '../features/principal-components.ts';
import { crossProducts, squaredDistances, squaredDistancesTo, transpose } from '../kernels/dense.ts';
import { evenlySpread, groupMeans, toPlain, toTyped, type Matrix, type Rows } from '../rows.ts';
import type { OtherDays } from './other-days.ts';
import { orthonormalising, ridgePath, type RidgeFit, type Task } from './ridge-path.ts';
import { fitSampleSpace, sampleSpaceSchema, standardise, storedForm, whitening } from './sample-space.ts';
import type { ViewOfAxis } from './views.ts';

/** No whitening, mild and strong: the ridge added to a replicate scatter whose mean eigenvalue is 1. */
const MILD = 1;
const WHITENINGS = [null, MILD, 0.01];

/** After mild whitening, the leading components are what tells patients apart, and the rest is mostly noise. */
const COMPONENT_COUNTS = [4, 8, 16];

/** The radial kernel is exact up to this many samples, and past it is built on this many of them. */
const MOST_LANDMARKS = 384;

/** The radial kernel's γ times the median squared distance. More samples can support a narrower kernel. */
const sharpness = (sampleCount: number): number => Math.min(2, Math.max(0.5, sampleCount / 500));

/** The members that share one view and one whitening, summed into one linear and one radial part. */
const metricSchema = z.object({
  ridge: z.number().positive().nullable(),
  gamma: z.number().positive(),
  linear: discriminantSchema,
  radial: discriminantSchema,
});

export const viewModelSchema = sampleSpaceSchema.extend({
  /** Standardised training samples. */
  landmarks: z.array(z.array(z.number())).min(1),
  metrics: z.array(metricSchema),
});
export type ViewModel = z.infer<typeof viewModelSchema>;

export interface Candidates extends Omit<ViewModel, 'metrics'> {
  metrics: { ridge: number | null; gamma: number; linear: RidgeFit[]; radial: RidgeFit[] }[];
}

/** Overwrites the squared distances. */
function radialKernel(distances: Matrix, gamma: number): Matrix {
  for (const row of distances) for (let j = 0; j < row.length; j++) row[j] = Math.exp(-gamma * row[j]);
  return distances;
}

/** With fewer samples than variables, the same fit is cheaper on a basis of the samples. */
function linearBasis(points: Matrix): Matrix | null {
  if (points.length >= points[0].length) return null;
  return crossProducts(orthonormalising(crossProducts(points)), transpose(points));
}

function componentBases(points: Matrix): Matrix[] {
  const loadings = toTyped(principalComponents(points, Math.max(...COMPONENT_COUNTS)).loadings);
  return COMPONENT_COUNTS.filter((count) => count <= loadings.length).map((count) => loadings.slice(0, count));
}

/** Every member on one view: each whitening, with a linear and a radial kernel, at each penalty. */
export function fitCandidates(
  view: ViewOfAxis,
  rows: Rows,
  samples: number[][],
  task: Task,
  days: OtherDays,
): Candidates {
  const values = view.of(rows);
  const means = samples.length < values.length ? groupMeans(values, samples) : values;
  const space = fitSampleSpace(values, samples, means, view.scalesVariables, {
    measured: view.of(days.measured),
    disturbed: view.of(days.disturbed),
  });
  const standardised = storedForm(space, means);
  const chosen = evenlySpread([...standardised.keys()], MOST_LANDMARKS);
  const metrics = (space.scatter.length > 0 ? WHITENINGS : [null]).map((ridge) => {
    const points = whitening(space, ridge)(standardised);
    const distances = squaredDistances(
      points,
      chosen.length < points.length ? chosen.map((row) => points[row]) : points,
    );
    const gamma = sharpness(points.length) / (median(evenlySpread(distances, 32).flatMap((row) => [...row])) || 1);
    const kernel = radialKernel(distances, gamma);
    const radial = ridgePath(kernel, orthonormalising(chosen.map((row) => kernel[row])), task);
    const bases = [linearBasis(points), ...(ridge === MILD ? componentBases(points) : [])];
    return { ridge, gamma, linear: bases.flatMap((basis) => ridgePath(points, basis, task)), radial };
  });
  return { ...space, landmarks: toPlain(chosen.map((row) => standardised[row])), metrics };
}

type Scorer = (standardised: Matrix) => Matrix[];

/** Factorising the scatter takes far longer than scoring a sample, so it is done once for each loaded model. */
const scorers = new WeakMap<ViewModel, Scorer[]>();

function scorersOf(model: ViewModel): Scorer[] {
  const known = scorers.get(model);
  if (known) return known;
  const made = model.metrics.map(({ ridge, gamma, linear, radial }): Scorer => {
    const whiten = whitening(model, ridge);
    const toLandmarks = squaredDistancesTo(whiten(toTyped(model.landmarks)));
    return (standardised) => {
      const points = whiten(standardised);
      const kernel = radialKernel(toLandmarks(points), gamma);
      return [discriminantScores(linear, points), discriminantScores(radial, kernel)];
    };
  });
  scorers.set(model, made);
  return made;
}

/** The parts, each with a row for each sample, whose sum is this view's share of the score. */
export function viewScores(model: ViewModel, values: Matrix, samples: number[][]): Matrix[] {
  const standardised = standardise(model, groupMeans(values, samples));
  return scorersOf(model).flatMap((score) => score(standardised));
}
