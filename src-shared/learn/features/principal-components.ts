import { EigenvalueDecomposition } from 'ml-matrix';
import { sum } from 'd3-array';
import { z } from 'zod';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { addScaled, centred, crossProducts } from '../kernels/dense.ts';
import { residentMatrix } from '../kernels/resident-matrix.ts';
import { withScratch } from '../kernels/wasm.ts';
import { extendBasis } from '../preprocess/polynomials.ts';
import { columnVariances } from '../preprocess/scale.ts';
import { argmax, columnMeans, featureAxis, type Matrix } from '../rows.ts';
import { defineStep } from '../step.ts';

export const principalComponentsSchema = z.object({
  centre: z.array(z.number()),
  /** Unit vectors, each with its largest entry positive. */
  loadings: z.array(z.array(z.number())),
  /** Each component's share of the total variance. */
  explained: z.array(z.number()),
});
export type PrincipalComponents = z.infer<typeof principalComponentsSchema>;

/** Lanczos steps beyond the components wanted. The leading directions converge long before the rest. */
const spareSteps = (count: number): number => 2 * count + 30;

/**
 * The leading components, fewer than `count` if the data has fewer. They are found within a Krylov subspace, so the cost
 * is linear in both the rows and the columns.
 */
export function principalComponents(values: Matrix, count: number): PrincipalComponents {
  const centre = columnMeans(values);
  const basis: Matrix = [];
  const projections: Matrix = [];
  withScratch((scratch) => {
    const data = residentMatrix(scratch, values, centre);
    const random = seededRandom(0);
    extendBasis(basis, data.transposeTimes(values.map(() => random() - 0.5)));
    for (let step = 0; step < basis.length; step++) {
      projections.push(data.times(basis[step]));
      if (basis.length < count + spareSteps(count)) extendBasis(basis, data.transposeTimes(projections[step]));
    }
  });
  const found: PrincipalComponents = { centre: [...centre], loadings: [], explained: [] };
  if (basis.length === 0) return found;
  const total = sum(columnVariances(values, centre)) * (values.length - 1);
  const reduced = crossProducts(projections).map((row) => [...row]);
  const { realEigenvalues, eigenvectorMatrix } = new EigenvalueDecomposition(reduced, { assumeSymmetric: true });
  for (let k = basis.length - 1; k >= 0 && found.loadings.length < count; k--) {
    if (!(realEigenvalues[k] > 1e-13 * total)) break;
    const loading = new Float64Array(centre.length);
    basis.forEach((vector, step) => addScaled(loading, eigenvectorMatrix.get(step, k), vector));
    const sign = Math.sign(loading[argmax(loading.map(Math.abs))]);
    found.loadings.push(Array.from(loading, (value) => sign * value));
    found.explained.push(realEigenvalues[k] / total);
  }
  return found;
}

export function componentScores({ centre, loadings }: PrincipalComponents, values: Matrix): Matrix {
  return crossProducts(centred(values, centre), loadings);
}

export const pcaStep = defineStep({
  type: 'pca',
  title: 'Principal components',
  description: 'Replaces each spectrum with its scores on the directions in which the training spectra vary most.',
  settings: z.object({ components: z.int().min(1).max(100).default(10).meta({ title: 'Components' }) }),
  state: principalComponentsSchema,
  learnsFrom: 'rows',
  makesFeatures: true,
  fit({ components }, { values }) {
    const found = principalComponents(values, components);
    if (found.loadings.length > 0) return found;
    throw new Refusal('The training spectra are all the same, so they have no principal components.');
  },
  apply: (state, { values, samples, patients }) => ({
    axis: featureAxis(state.loadings.length),
    values: componentScores(state, values),
    samples,
    patients,
  }),
});
