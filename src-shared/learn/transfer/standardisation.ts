import { z } from 'zod';
import { addScaled, crossProducts, transpose } from '../kernels/dense.ts';
import { binning } from '../preprocess/binning.ts';
import { despikeStep } from '../preprocess/despike.ts';
import { toTyped, zeros, type Matrix, type Rows } from '../rows.ts';

const numbers = z.array(z.number());

/**
 * Turns a spectrum of the second instrument into what the first would have measured: `centre`, plus a mix of the cohort's
 * own `departures` from it, plus a share of the spectrum itself.
 */
export const standardisationSchema = z.object({
  /** The first instrument's. */
  axis: numbers.min(2),
  /** The point of that axis which each of the second's stands for. */
  columns: z.array(z.int().nonnegative()).min(2),
  despikes: z.boolean(),
  /** The cohort's mean spectrum on the second instrument, and on the first. */
  origin: numbers,
  centre: numbers,
  /** One row for each departure, on the spectrum less `origin` once it has been binned to at most `bins` points. */
  bins: z.int().min(2),
  weights: z.array(numbers).min(1),
  departures: z.array(numbers).min(1),
  /** Point by point, on the spectrum less `origin`. */
  factors: numbers,
});

export type Standardisation = z.infer<typeof standardisationSchema>;

/** Typed arrays are several times faster to multiply, so they are made once for each loaded model. */
const prepared = new WeakMap<Standardisation, { axis: Float64Array; weights: Matrix; byPoint: Matrix }>();

export function withoutSpikes(rows: Rows, despikes: boolean): Rows {
  return despikes ? despikeStep.apply({}, rows) : rows;
}

export function standardise(standardisation: Standardisation, rows: Rows): Rows {
  const { columns, despikes, origin, centre, bins, factors } = standardisation;
  const { axis, weights, byPoint } = prepared.get(standardisation) ?? {
    axis: new Float64Array(standardisation.axis),
    weights: toTyped(standardisation.weights),
    byPoint: transpose(standardisation.departures),
  };
  prepared.set(standardisation, { axis, weights, byPoint });
  const changes = zeros(rows.values.length, origin.length);
  withoutSpikes(rows, despikes).values.forEach((y, row) => {
    for (let i = 0; i < origin.length; i++) changes[row][i] = y[i] - origin[i];
  });
  const values = crossProducts(crossProducts(changes.map(binning(rows.axis, bins)), weights), byPoint);
  values.forEach((y, row) => {
    addScaled(y, 1, centre);
    columns.forEach((column, i) => (y[column] += factors[i] * changes[row][i]));
  });
  return { ...rows, axis, values };
}
