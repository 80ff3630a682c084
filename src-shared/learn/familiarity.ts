import { quantile, sum } from 'd3-array';
import { z } from 'zod';
import { componentScores, principalComponents, principalComponentsSchema } from './features/principal-components.ts';
import { dot } from './kernels/dense.ts';
import { orthonormalPolynomials, removeComponents } from './preprocess/polynomials.ts';
import { featureAxis, type Matrix } from './rows.ts';

/** The shapes that the training spectra take. It owes nothing to the recipe, whose steps may hide what makes a spectrum foreign. */
export const domainSchema = z.object({
  components: principalComponentsSchema,
  /** The training spectra's variance along each component, and their mean squared residual. */
  variances: z.array(z.number().positive()),
  residual: z.number().positive(),
});

export type Domain = z.infer<typeof domainSchema>;

/** Averaging neighbouring points leaves the bands and drops the noise, which the quality checks judge. */
const MOST_BINS = 96;
const MOST_COMPONENTS = 15;
const PATIENTS_PER_COMPONENT = 4;

/** Baselines vary so much between sound spectra that, left in, they would let a bare slope pass for a specimen. */
const BASELINE_DEGREE = 2;

function shapesOf(spectra: Matrix): Matrix {
  const width = Math.ceil(spectra[0].length / MOST_BINS);
  const count = Math.floor(spectra[0].length / width);
  const baseline = orthonormalPolynomials(featureAxis(count), Math.min(BASELINE_DEGREE, Math.floor(count / 8)));
  return spectra.map((spectrum) => {
    const bins = new Float64Array(count);
    for (let point = 0; point < count * width; point++) bins[Math.floor(point / width)] += spectrum[point];
    removeComponents(bins, baseline);
    const length = Math.sqrt(dot(bins, bins)) || 1;
    return bins.map((value) => value / length);
  });
}

function squaredDeviation(shape: Float64Array, centre: number[]): number {
  return shape.reduce((total, value, bin) => total + (value - centre[bin]) ** 2, 0);
}

export function fitDomain(spectra: Matrix, patientCount: number): Domain {
  const shapes = shapesOf(spectra);
  const count = Math.min(
    MOST_COMPONENTS,
    Math.ceil(patientCount / PATIENTS_PER_COMPONENT),
    Math.floor(shapes[0].length / 2),
  );
  const components = principalComponents(shapes, count);
  const total = sum(shapes, (shape) => squaredDeviation(shape, components.centre)) / shapes.length;
  return {
    components,
    variances: components.explained.map((share) => share * total),
    residual: Math.max(total * (1 - sum(components.explained)), 1e-12),
  };
}

/** Hotelling's T² and the residual Q in equal parts, each as a multiple of its training mean. */
export function distancesFrom({ components, variances, residual }: Domain, spectra: Matrix): number[] {
  const shapes = shapesOf(spectra);
  return componentScores(components, shapes).map((scores, row) => {
    const within = sum(scores, (score, a) => (score * score) / variances[a]) / Math.max(1, variances.length);
    const beyond = Math.max(
      0,
      squaredDeviation(shapes[row], components.centre) - sum(scores, (score) => score * score),
    );
    return Math.sqrt((within + beyond / residual) / 2);
  });
}

const USUAL_MARGIN = 1.4;
/** As a share of the limit. At least nine in ten held-out training spectra lie within it. */
export const USUAL_DISTANCE = 1 / USUAL_MARGIN;

/**
 * A margin beyond 95% of the single spectra of held-out patients, so that it holds however few replicates a sample has.
 * The second bound stops a few wild spectra in the cohort from opening the limit to anything.
 */
export function familiarityLimit(heldOutDistances: number[]): number {
  const beyond = (share: number, margin: number): number => margin * (quantile(heldOutDistances, share) ?? 0);
  return Math.max(1, Math.min(beyond(0.95, USUAL_MARGIN), beyond(0.9, 2)));
}
