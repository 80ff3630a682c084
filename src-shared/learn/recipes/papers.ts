import type { Range } from '../../spectrum/spectrum.ts';
import type { RecipeInput } from './recipe.ts';

export const PLS_DA: RecipeInput = {
  name: 'pls-da',
  description: 'ModPoly baseline, mean normalisation, Pareto scaling and PLS-DA.',
  steps: [{ type: 'modpoly' }, { type: 'normalise', method: 'mean' }, { type: 'scale', method: 'pareto' }],
  classifier: { type: 'pls-da' },
  paper: { type: 'leave-one-out' },
};

/** Like the paper's MATLAB, these count points and not wavenumbers. It gives the order only for saliva. */
function gwoSvm(
  name: string,
  range: Range,
  window: number,
  order: number | 'auto',
  screensOutliers: boolean,
): RecipeInput {
  return {
    name,
    description: `${range.join('-')} cm⁻¹, smoothing, MSC, airPLS, selected Tchebichef moments and an SVM tuned by grey wolves.`,
    steps: [
      { type: 'range', ranges: [range] },
      { type: 'savitzky-golay', window, spacing: 'even' },
      ...(screensOutliers ? [{ type: 'outliers' }] : []),
      { type: 'msc' },
      { type: 'airpls', spacing: 'even' },
      { type: 'tchebichef', order, spacing: 'even' },
      { type: 'scale', method: 'range' },
      { type: 'stepwise' },
    ],
    classifier: { type: 'svm' },
    paper: { type: 'kennard-stone' },
  };
}

export const GWO_SVM: RecipeInput[] = [
  gwoSvm('gwo-svm-ftir', [800, 1300], 9, 61, false),
  gwoSvm('gwo-svm-raman', [600, 1800], 15, 'auto', true),
];

function plsSvm(name: string, range: Range, derivative: number): RecipeInput {
  const correction = ['offset correction', 'first derivative', 'second derivative'][derivative];
  return {
    name,
    description: `${range.join('-')} cm⁻¹ or the part measured, ${correction}, vector normalisation and an SVM on PLS scores.`,
    steps: [
      { type: 'range', ranges: [range], partial: true },
      derivative === 0 ? { type: 'offset' } : { type: 'savitzky-golay', window: 9, derivative },
      { type: 'normalise', method: 'vector' },
    ],
    classifier: { type: 'pls-svm' },
    paper: { type: 'resamples' },
  };
}

export const PLS_SVM: RecipeInput[] = ['', '-d1', '-d2'].flatMap((suffix, derivative) => [
  plsSvm(`pls-svm${suffix}`, [800, 1800], derivative),
  plsSvm(`pls-svm-wide${suffix}`, [800, 3700], derivative),
]);
