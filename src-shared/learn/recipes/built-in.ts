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
