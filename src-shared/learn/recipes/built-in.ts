import { GWO_SVM, PLS_DA, PLS_SVM } from './papers.ts';
import type { RecipeInput } from './recipe.ts';

export const BUILT_IN_RECIPES: RecipeInput[] = [
  {
    name: 'auto',
    description: 'Blends many preprocessings and models by how they do on held-out patients. The best place to start.',
    steps: [{ type: 'despike' }],
    classifier: { type: 'ensemble' },
  },
  PLS_DA,
  ...GWO_SVM,
  ...PLS_SVM,
  {
    name: 'dissimilarity',
    description: 'Shape dissimilarities to templates chosen by entropy, then LDA.',
    steps: [],
    classifier: { type: 'dissimilarity', measure: 'dshape', strategy: 'ENTR+DR+CLAS', decision: 'lda' },
    paper: { type: 'repeated-folds', folds: 10, repeats: 5 },
  },
];

export const QUANTITY_RECIPES: RecipeInput[] = [
  {
    name: 'auto',
    description: 'Blends many preprocessings and models by how they do on held-out patients. The best place to start.',
    steps: [{ type: 'despike' }],
    classifier: { type: 'gaussian-process' },
  },
  {
    name: 'pls-r',
    description: 'PLS regression on the spectra as measured: the usual linear calibration.',
    steps: [{ type: 'despike' }],
    classifier: { type: 'pls-r' },
  },
  {
    name: 'svr',
    description: 'Support vector regression on the first derivative, for a response that is not a straight line.',
    steps: [{ type: 'despike' }, { type: 'savitzky-golay', window: 11, derivative: 1 }],
    classifier: { type: 'svr' },
  },
];
