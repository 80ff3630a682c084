import { mean, range, sum } from 'd3-array';
import { z } from 'zod';
import { crossProducts, squaredDistancesTo } from '../kernels/dense.ts';
import { columnVariances } from '../preprocess/scale.ts';
import { columnMeans, zeros, type Matrix } from '../rows.ts';

const numbers = z.array(z.number());

/** Added to each variable's variance, as a share of the mean variance, so that a silent one is not blown up into noise. */
const VARIANCE_FLOOR = 0.05;

const MOST_INTERVALS = 32;

/** The γ of a wide and a narrow radial kernel. The mean squared distance between samples is 2. */
export const SHARPNESSES = [0.025, 0.2];

export const scalingSchema = z.object({ centre: numbers, factors: numbers });
export type Scaling = z.infer<typeof scalingSchema>;

/** Pareto scaling, to a total variance of 1. */
export function fitScaling(values: Matrix): Scaling {
  const centre = columnMeans(values);
  const variances = columnVariances(values, centre);
  const usual = mean(variances) ?? 0;
  if (usual <= 1e-24 * (mean(centre, (x) => x * x) ?? 0))
    return { centre: [...centre], factors: Array.from(centre, () => 0) };
  const squares = variances.map((variance) => 1 / Math.sqrt(variance + VARIANCE_FLOOR * usual));
  const total = sum(variances, (variance, i) => variance * squares[i]);
  return { centre: [...centre], factors: Array.from(squares, (square) => Math.sqrt(square / total)) };
}

export function scaled({ centre, factors }: Scaling, values: Matrix): Matrix {
  const points = zeros(values.length, centre.length);
  values.forEach((y, row) => {
    const point = points[row];
    for (let i = 0; i < point.length; i++) point[i] = (y[i] - centre[i]) * factors[i];
  });
  return points;
}

/** Equal stretches of the columns, each up to but not including its end. */
export function intervalsOf(width: number): [start: number, end: number][] {
  const count = Math.min(width, MOST_INTERVALS);
  return range(count).map((k) => [Math.round((k * width) / count), Math.round(((k + 1) * width) / count)]);
}

/**
 * k(a, b) = (Σ relevance[interval] a·b) (scales[0] + Σ scales[1 + k] exp(-SHARPNESSES[k] |a - b|²)): a linear model on the
 * intervals that matter, whose coefficients may change slowly with the whole spectrum. That lets it divide by a path
 * length or a laser's power, and bend where absorbance does.
 */
export const kernelSchema = z.object({ relevance: numbers, scales: numbers.length(1 + SHARPNESSES.length) });
export type Kernel = z.infer<typeof kernelSchema>;

/** Prepares the landmarks once, for the kernel between each of any points and each of them. */
export function kernelTo({ relevance, scales }: Kernel, landmarks: Matrix): (points: Matrix) => Matrix {
  const centre = landmarks[0].map(() => 0);
  const factors = centre.slice();
  intervalsOf(factors.length).forEach(([start, end], k) => factors.fill(relevance[k], start, end));
  const weighted = scaled({ centre: [...centre], factors: [...factors] }, landmarks);
  const distancesTo = squaredDistancesTo(landmarks);
  return (points) => {
    const products = crossProducts(points, weighted);
    distancesTo(points).forEach((distances, i) => {
      const row = products[i];
      for (let j = 0; j < row.length; j++) {
        let factor = scales[0];
        for (let k = 0; k < SHARPNESSES.length; k++) factor += scales[1 + k] * Math.exp(-SHARPNESSES[k] * distances[j]);
        row[j] *= factor;
      }
    });
    return products;
  };
}
