import { median, quantile, sum } from 'd3-array';
import { z } from 'zod';
import { componentScores, principalComponents, principalComponentsSchema } from './features/principal-components.ts';
import { standardNormalVariate } from './preprocess/normalise.ts';
import type { Matrix } from './rows.ts';

/** The shapes that the training spectra take. It owes nothing to the recipe, whose steps may hide what makes a spectrum foreign. */
export const domainSchema = z.object({
  components: principalComponentsSchema,
  /** The training spectra's variance along each component, and their mean squared residual. */
  variances: z.array(z.number().positive()),
  residual: z.number().positive(),
});

export type Domain = z.infer<typeof domainSchema>;

/** Averaging neighbouring points leaves the bands and drops the noise, which the quality checks judge. */
const MOST_BINS = 128;
const MOST_COMPONENTS = 15;
const PATIENTS_PER_COMPONENT = 4;

/** The limit lies this many robust deviations above the median log distance, and never below this quantile. */
const DEVIATIONS = 3;
const LEAST_SHARE_FAMILIAR = 0.96;

function shapeOf(spectrum: Float64Array): Float64Array {
  const width = Math.ceil(spectrum.length / MOST_BINS);
  const bins = new Float64Array(Math.ceil(spectrum.length / width));
  for (let bin = 0; bin < bins.length; bin++) {
    const end = Math.min(spectrum.length, (bin + 1) * width);
    for (let point = bin * width; point < end; point++) bins[bin] += spectrum[point] / (end - bin * width);
  }
  return standardNormalVariate(bins).map((value) => value || 0);
}

function squaredDeviation(shape: Float64Array, centre: number[]): number {
  return shape.reduce((total, value, bin) => total + (value - centre[bin]) ** 2, 0);
}

export function fitDomain(spectra: Matrix, patientCount: number): Domain {
  const shapes = spectra.map(shapeOf);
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
  const shapes = spectra.map(shapeOf);
  return componentScores(components, shapes).map((scores, row) => {
    const within = sum(scores, (score, a) => (score * score) / variances[a]) / Math.max(1, variances.length);
    const beyond = Math.max(
      0,
      squaredDeviation(shapes[row], components.centre) - sum(scores, (score) => score * score),
    );
    return Math.sqrt((within + beyond / residual) / 2);
  });
}

/** From single spectra of held-out patients, so that it holds however few replicates a sample has. */
export function familiarityLimit(heldOutDistances: number[]): number {
  const logs = heldOutDistances.map((distance) => Math.log(Math.max(distance, 1e-6)));
  const middle = median(logs) ?? 0;
  // The upper quartile of a normal distribution is 0.6745 deviations above its median.
  const deviation = ((quantile(logs, 0.75) ?? 0) - middle) / 0.6745;
  return Math.exp(Math.max(middle + DEVIATIONS * deviation, quantile(logs, LEAST_SHARE_FAMILIAR) ?? 0));
}
