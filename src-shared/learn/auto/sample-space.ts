import { mean, median, sum } from 'd3-array';
import { z } from 'zod';
import { inverseCholesky } from '../kernels/cholesky.ts';
import { columnProducts, crossProducts, dot } from '../kernels/dense.ts';
import { columnVariances } from '../preprocess/scale.ts';
import { columnMeans, zeros, type Matrix } from '../rows.ts';

/** Added to each variable's variance, as a share of the mean variance, so that a silent one is not blown up into noise. */
const VARIANCE_FLOOR = 0.05;

/** How one view's sample means are scaled, and which directions its replicates showed to be noise. */
export const sampleSpaceSchema = z.object({
  centre: z.array(z.number()),
  factors: z.array(z.number()),
  /** The lower triangle of the scatter among replicates, with a mean diagonal of 1. Empty without replicates. */
  scatter: z.array(z.array(z.number())),
});
export type SampleSpace = z.infer<typeof sampleSpaceSchema>;

/** Five decimals of a value of order 1 are all that the fit can use, and they take a third of the room in a model file. */
function rounded(value: number): number {
  return Math.round(value * 1e5) / 1e5 + 0;
}

export function standardise(
  { centre, factors }: Record<'centre' | 'factors', ArrayLike<number>>,
  values: Matrix,
): Matrix {
  const result = zeros(values.length, centre.length);
  values.forEach((y, row) => {
    const output = result[row];
    for (let i = 0; i < output.length; i++) output[i] = (y[i] - centre[i]) * factors[i];
  });
  return result;
}

function replicateScatter(values: Matrix, samples: number[][], means: Matrix, factors: number[]): number[][] {
  const residuals = samples
    .flatMap((rows, sample) =>
      rows.length < 2
        ? []
        : standardise(
            { centre: means[sample], factors },
            rows.map((row) => values[row]),
          ),
    )
    .map((residual) => ({ residual, length: Math.sqrt(dot(residual, residual)) }))
    .filter(({ length }) => length > 1e-9);
  const usualLength = median(residuals, ({ length }) => length);
  if (usualLength === undefined) return [];
  // A wild replicate counts for no more than a usual one.
  for (const { residual, length } of residuals) {
    const weight = Math.min(1, usualLength / length);
    for (let i = 0; i < residual.length; i++) residual[i] *= weight;
  }
  const scatter = columnProducts(residuals.map(({ residual }) => residual));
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
): SampleSpace {
  const centre = columnMeans(means);
  const variances = columnVariances(means, centre);
  const usual = mean(variances) ?? 0;
  const varies = usual > (1e-24 * dot(centre, centre)) / centre.length;
  const factors = Array.from(variances, (variance) =>
    varies ? 1 / Math.sqrt(scalesVariables ? variance + VARIANCE_FLOOR * usual : usual) : 0,
  );
  return { centre: [...centre], factors, scatter: replicateScatter(values, samples, means, factors) };
}

/** Shrinks each direction by how much replicates vary along it: x becomes (scatter + ridge I)^(-1/2) x. */
export function whitening({ scatter }: SampleSpace, ridge: number | null): (standardised: Matrix) => Matrix {
  if (ridge === null) return (standardised) => standardised;
  const transform = inverseCholesky(scatter, ridge);
  return (standardised) => crossProducts(standardised, transform);
}
