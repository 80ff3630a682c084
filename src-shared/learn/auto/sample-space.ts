import { mean, median, sum } from 'd3-array';
import { z } from 'zod';
import { inverseCholesky } from '../kernels/cholesky.ts';
import { columnProducts, crossProducts, dot } from '../kernels/dense.ts';
import { columnVariances } from '../preprocess/scale.ts';
import { columnMeans, toPlain, zeros, type Matrix } from '../rows.ts';
import { damp, dampingOf } from './damping.ts';

/** Added to each variable's variance, as a share of the mean variance, so that a silent one is not blown up into noise. */
const VARIANCE_FLOOR = 0.05;

/** How one view's sample means are scaled, and which directions replicates and other days showed to be noise. */
export const sampleSpaceSchema = z.object({
  centre: z.array(z.number()),
  factors: z.array(z.number()),
  /** The directions in which days differ, as `damp` takes them. A model without them damps nothing. */
  damping: z.array(z.array(z.number())).optional(),
  /** The lower triangle of the scatter among replicates and days, with a mean diagonal of 1. Empty without replicates. */
  scatter: z.array(z.array(z.number())),
});
export type SampleSpace = z.infer<typeof sampleSpaceSchema>;

/** Five decimals of a value of order 1 are all that the fit can use, and they take a third of the room in a model file. */
function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5 + 0;
}

type Scaling = Pick<SampleSpace, 'factors' | 'damping'>;

/** Each row less its own origin, scaled and damped. */
function departures(
  { factors, damping = [] }: Scaling,
  values: Matrix,
  origin: (row: number) => ArrayLike<number>,
): Matrix {
  const result = zeros(values.length, factors.length);
  values.forEach((y, row) => {
    const [output, centre] = [result[row], origin(row)];
    for (let i = 0; i < output.length; i++) output[i] = (y[i] - centre[i]) * factors[i];
  });
  return damp(damping, result);
}

export function standardise(space: SampleSpace, values: Matrix): Matrix {
  return departures(space, values, () => space.centre);
}

/** In place, so that a wild row counts for no more than a usual one. Rows of no length are dropped. */
function tamed(rows: Matrix, weight = 1): Matrix {
  const sized = rows.map((row) => ({ row, length: Math.sqrt(dot(row, row)) })).filter(({ length }) => length > 1e-9);
  const usualLength = median(sized, ({ length }) => length) ?? 0;
  return sized.map(({ row, length }) => {
    const factor = weight * Math.min(1, usualLength / length);
    for (let i = 0; i < row.length; i++) row[i] *= factor;
    return row;
  });
}

function replicateResiduals(values: Matrix, samples: number[][], means: Matrix, scaling: Scaling): Matrix {
  const replicates = samples.flatMap((rows, sample) => (rows.length < 2 ? [] : rows.map((row) => ({ row, sample }))));
  return departures(
    scaling,
    replicates.map(({ row }) => values[row]),
    (at) => means[replicates[at].sample],
  );
}

/**
 * The covariance among replicates plus that among days. Replicates share their day, so whitening by them alone would raise
 * what is fixed within one, such as a detector's pattern of pixels.
 */
function noiseScatter(residuals: Matrix, changes: Matrix): number[][] {
  const replicates = tamed(residuals);
  if (replicates.length === 0) return [];
  const scatter = columnProducts([...replicates, ...tamed(changes, Math.sqrt(replicates.length / changes.length))]);
  const scale = scatter.length / sum(scatter, (row, i) => row[i]);
  return scatter.map((row, i) => Array.from(row.subarray(0, i + 1).map((value) => rounded(value * scale))));
}

/** The samples as a model file will hold them, so that the fit and a loaded model see the same numbers. */
export function storedForm(space: SampleSpace, means: Matrix): Matrix {
  const standardised = standardise(space, means);
  for (const row of standardised) for (let i = 0; i < row.length; i++) row[i] = rounded(row[i]);
  return standardised;
}

export function fitSampleSpace(
  values: Matrix,
  samples: number[][],
  means: Matrix,
  scalesVariables: boolean,
  days: Record<'measured' | 'disturbed', Matrix>,
): SampleSpace {
  const centre = columnMeans(means);
  const variances = columnVariances(means, centre);
  const usual = mean(variances) ?? 0;
  const varies = usual > (1e-24 * dot(centre, centre)) / centre.length;
  const factors = Array.from(variances, (variance) =>
    varies ? 1 / Math.sqrt(scalesVariables ? variance + VARIANCE_FLOOR * usual : usual) : 0,
  );
  const changes = departures({ factors }, days.disturbed, (row) => days.measured[row]);
  const scaling = { factors, damping: toPlain(dampingOf(changes)) };
  const scatter = noiseScatter(replicateResiduals(values, samples, means, scaling), damp(scaling.damping, changes));
  return { centre: [...centre], ...scaling, scatter };
}

/** Shrinks each direction by how much noise lies along it: x becomes (scatter + ridge I)^(-1/2) x. */
export function whitening({ scatter }: SampleSpace, ridge: number | null): (standardised: Matrix) => Matrix {
  if (ridge === null) return (standardised) => standardised;
  const transform = inverseCholesky(scatter, ridge);
  return (standardised) => crossProducts(standardised, transform);
}
