import { sum } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { crossProducts, dot } from '../kernels/dense.ts';
import { positions, spacingSetting } from '../preprocess/filter-step.ts';
import { orthonormalPolynomials } from '../preprocess/polynomials.ts';
import { featureAxis, type Matrix } from '../rows.ts';
import { defineStep } from '../step.ts';

const HIGHEST_ORDER = 300;
const HIGHEST_CHOSEN_ORDER = 200;

/** The error has flattened once this many more orders would lower it by less than this share of the spectra's size. */
const LOOK_AHEAD = 20;
const NEGLIGIBLE_GAIN = 0.01;

/** Every fold of a validation asks for the same polynomials, and a lower order's are the first of a higher one's. */
let latest: { x: Float64Array; basis: Matrix } | undefined;

function polynomials(x: Float64Array, order: number): Matrix {
  const fits = latest?.x.length === x.length && latest.x.every((value, i) => value === x[i]);
  if (!latest || !fits || latest.basis.length <= order) latest = { x, basis: orthonormalPolynomials(x, order) };
  return latest.basis.slice(0, order + 1);
}

/** For each order, the root-mean-square error of the reconstruction as a share of that at order 0. */
function reconstructionErrors(x: Float64Array, values: Matrix): number[] {
  const moments = crossProducts(polynomials(x, Math.min(HIGHEST_CHOSEN_ORDER + LOOK_AHEAD, x.length - 1)), values);
  let left = sum(values, (y) => dot(y, y));
  const errors = moments.map((moment) => Math.sqrt(Math.max(0, (left -= dot(moment, moment)))));
  return errors.map((error) => error / errors[0]);
}

function flatteningOrder(errors: number[]): number {
  const last = errors.length - 1;
  // Narrow bands leave plateaus at low orders, so the search runs down from the top.
  let order = Math.min(HIGHEST_CHOSEN_ORDER, last);
  while (order > 1 && errors[order - 1] - errors[Math.min(order - 1 + LOOK_AHEAD, last)] < NEGLIGIBLE_GAIN) order--;
  return order;
}

/** On an uneven axis the polynomials are orthonormal over the true wavenumbers. */
export const tchebichefStep = defineStep({
  type: 'tchebichef',
  title: 'Tchebichef moments',
  description: 'Replaces each spectrum with its coefficients on the discrete Tchebichef polynomials.',
  settings: z.object({
    order: z
      .union([z.int().min(1).max(HIGHEST_ORDER), z.literal('auto')])
      .default('auto')
      .meta({
        title: 'Highest order',
        description: '"auto" takes the order at which the reconstruction error flattens.',
      }),
    spacing: spacingSetting,
  }),
  state: z.object({ order: z.int().min(1).max(HIGHEST_ORDER), spacing: spacingSetting }),
  learnsFrom: 'rows',
  makesFeatures: true,
  fit({ order, spacing }, { axis, values }) {
    if (order === 'auto')
      return { order: flatteningOrder(reconstructionErrors(positions(axis, spacing), values)), spacing };
    if (order < axis.length) return { order, spacing };
    throw new Refusal(`A Tchebichef order of ${order} needs more than the ${axis.length} points in the range.`);
  },
  apply: ({ order, spacing }, { axis, values, samples, patients }) => ({
    axis: featureAxis(order + 1),
    values: crossProducts(values, polynomials(positions(axis, spacing), order)),
    samples,
    patients,
  }),
  diagnose: ({ order }) => ({ chosen: { 'Tchebichef order': order } }),
});
