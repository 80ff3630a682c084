import { deviation, mean, minIndex } from 'd3-array';
import type { Random } from '../../random.ts';
import { addScaled } from '../kernels/dense.ts';
import { argmax, type Matrix } from '../rows.ts';
import { randomPoint, type Box, type Leaders, type Objective, type Point } from './search.ts';

/** As in MATLAB's `bayesopt`. */
const RANDOM_STARTS = 4;
const CANDIDATES = 400;
/** The process's length scale, as a share of the box's half-width, and its noise, as a share of its variance. */
const LENGTH_SCALE = 0.6;
const NOISE = 0.01;

/** Matérn 5/2. */
function covariance(a: Point, b: Point, box: Box): number {
  const squared = ((a[0] - b[0]) / (box[0] || 1)) ** 2 + ((a[1] - b[1]) / (box[1] || 1)) ** 2;
  const r = Math.sqrt(5 * squared) / LENGTH_SCALE;
  return (1 + r + (r * r) / 3) * Math.exp(-r);
}

function expectedImprovement(gain: number, spread: number): number {
  const z = gain / spread;
  // The normal distribution function by Page's formula, good to 2e-4: ample for ranking candidates.
  const below = 1 / (1 + Math.exp(-1.5976 * z * (1 + 0.04417 * z * z)));
  return gain * below + (spread * Math.exp((-z * z) / 2)) / Math.sqrt(2 * Math.PI);
}

/**
 * Bayesian optimisation: a Gaussian process on the losses so far picks the candidate with the greatest expected
 * improvement. Its length scale is fixed, so each evaluation adds one row to a Cholesky factor and nothing is refitted.
 */
export function bayesianSearch(objective: Objective, box: Box, evaluations: number, random: Random): Leaders {
  const candidates = Array.from({ length: Math.max(CANDIDATES, evaluations) }, () => randomPoint(box, random));
  const variances = new Float64Array(candidates.length).fill(1);
  const factor: Matrix = [];
  const pivots: number[] = [];
  const tried: number[] = [];
  const losses: number[] = [];

  const mostPromising = (): number => {
    const [centre, scale] = [mean(losses) ?? 0, deviation(losses) || 1];
    const predicted = new Float64Array(candidates.length);
    tried.forEach((candidate, step) => {
      addScaled(predicted, ((losses[step] - centre) / scale - predicted[candidate]) / pivots[step], factor[step]);
    });
    const best = (Math.min(...losses) - centre) / scale;
    const promise = predicted.map((loss, candidate) =>
      expectedImprovement(best - loss, Math.sqrt(variances[candidate])),
    );
    for (const candidate of tried) promise[candidate] = -Infinity;
    return argmax(promise);
  };

  return Array.from({ length: evaluations }, (_, step) => {
    const next = step < RANDOM_STARTS ? step : mostPromising();
    const row = new Float64Array(candidates.map((candidate) => covariance(candidate, candidates[next], box)));
    for (const earlier of factor) addScaled(row, -earlier[next], earlier);
    const pivot = Math.sqrt(variances[next] + NOISE);
    for (let candidate = 0; candidate < row.length; candidate++) {
      row[candidate] /= pivot;
      variances[candidate] -= row[candidate] ** 2;
    }
    factor.push(row);
    pivots.push(pivot);
    tried.push(next);
    losses.push(objective(candidates[next], Infinity));
    return candidates[tried[minIndex(losses)]];
  });
}
