import { median, sum } from 'd3-array';
import { z } from 'zod';
import { componentScores, principalComponents } from '../features/principal-components.ts';
import { centred, dot, transpose } from '../kernels/dense.ts';
import { classSizes, columnMeans, indicesWhere, type Matrix } from '../rows.ts';
import { defineStep } from '../step.ts';

export const OUTLIER_LIMIT = 5;
const COMPONENTS = 10;
const ROWS_PER_COMPONENT = 10;
const MAD_TO_DEVIATION = 1.4826;

/** Standard scores from the median and its absolute deviation, which the outliers themselves cannot inflate. */
function robustScores(values: Float64Array): Float64Array {
  const centre = median(values) ?? 0;
  const spread = MAD_TO_DEVIATION * (median(values, (value) => Math.abs(value - centre)) ?? 0);
  return values.map((value) => (spread > 0 ? (value - centre) / spread : 0));
}

/**
 * How unusual each row is, in robust standard deviations: the larger of its distance within the leading principal
 * components and its distance from them. Cube roots make the squared distances nearly normal (Wilson and Hilferty).
 */
export function outlierScores(values: Matrix): Float64Array {
  const components = principalComponents(values, Math.min(COMPONENTS, Math.ceil(values.length / ROWS_PER_COMPONENT)));
  if (components.loadings.length === 0) return new Float64Array(values.length);
  const scores = componentScores(components, values);
  const standardised = transpose(scores).map(robustScores);
  const within = robustScores(Float64Array.from(values, (_, row) => Math.cbrt(sum(standardised, (z) => z[row] ** 2))));
  if (sum(components.explained) > 1 - 1e-9) return within;
  const across = robustScores(
    Float64Array.from(centred(values, columnMeans(values)), (y, row) =>
      Math.cbrt(dot(y, y) - dot(scores[row], scores[row])),
    ),
  );
  return within.map((score, row) => Math.max(score, across[row]));
}

export const outliersStep = defineStep({
  type: 'outliers',
  title: 'Leave out outliers',
  description: 'Keeps spectra that are far from all the others out of training. Held-out spectra are always scored.',
  settings: z.object({
    limit: z.number().min(2).max(50).default(OUTLIER_LIMIT).meta({ title: 'Limit (robust standard deviations)' }),
  }),
  state: z.object({ outliers: z.array(z.int().nonnegative()) }),
  learnsFrom: 'rows',
  keepsUnit: true,
  fit({ limit }, { values }) {
    const scores = outlierScores(values);
    return { outliers: indicesWhere(values.length, (row) => scores[row] > limit) };
  },
  apply: (_, rows) => rows,
  keep({ outliers }, rows) {
    const { labels, classCount } = rows;
    const sizes = classSizes(rows.labels, rows.classCount);
    const flagged = classSizes(
      outliers.map((row) => labels[row]),
      classCount,
    );
    // Where half of a class stands apart, that is what the class looks like.
    const dropped = new Set(outliers.filter((row) => 2 * flagged[labels[row]] < sizes[labels[row]]));
    return indicesWhere(labels.length, (row) => !dropped.has(row));
  },
  diagnose: ({ outliers }) => ({ chosen: { 'Outlying spectra': outliers.length } }),
});
