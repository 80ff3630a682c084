import type { Step } from './step.ts';

/** In the order in which the recipe editor offers them. */
export const STEPS: Step[] = [];
