import type { Quantity } from './quantity.ts';

/** How a laboratory speaks of what its reference method finds, and of what a model gives. */
const FOR_CLASSES = { reference: 'diagnosis', references: 'diagnoses', answer: 'call' };
const FOR_QUANTITIES = { reference: 'value', references: 'values', answer: 'value' };

/** Of an assay, a cohort or a model. */
export const wordsFor = ({ quantity }: { quantity?: Quantity | null }): typeof FOR_CLASSES =>
  quantity ? FOR_QUANTITIES : FOR_CLASSES;
