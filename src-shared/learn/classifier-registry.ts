import type { Classifier } from './step.ts';

/** In the order in which the recipe editor offers them. */
export const CLASSIFIERS: Classifier[] = [];
