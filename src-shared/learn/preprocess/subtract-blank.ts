import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { defineStep } from '../step.ts';
import { filterRows } from './filter-step.ts';
import { rangeSchema } from './range.ts';
import { amountFitter } from './reference-amount.ts';
import { referenceOn, referenceSetting } from './reference.ts';

/** In cm-1. Narrower lets noise in; wider lets in the sample's broad bands. */
const BAND_WIDTH = 12;

const scale = z.union([z.number().min(0).max(1000), z.literal('fitted')]);
const state = z.object({ blank: z.array(z.number()), scale, fitWithin: rangeSchema });

function amountOf(axis: Float64Array, { blank, scale, fitWithin }: z.infer<typeof state>): (y: Float64Array) => number {
  if (scale !== 'fitted') return () => scale;
  const [low, high] = fitWithin.toSorted((a, b) => a - b);
  const fit = amountFitter(axis, Float64Array.from(blank), BAND_WIDTH, (x) => x >= low && x <= high);
  if (fit) return fit;
  throw new Refusal(
    `The blank has no band to fit its scale by where the spectra lie within ${low} to ${high} cm⁻¹. Fit it in another range, or give it a fixed scale.`,
  );
}

export const subtractBlankStep = defineStep({
  type: 'subtract-blank',
  title: 'Subtract a substrate or blank',
  description: 'Takes the spectrum of the empty slide, tube or solvent away from each spectrum.',
  settings: z.object({
    reference: referenceSetting('Spectrum of the blank', 'Measured as the samples are. It is kept in the recipe.'),
    scale: scale.default('fitted').meta({ title: 'Scale', description: 'A fitted scale suits each spectrum.' }),
    fitWithin: rangeSchema.default([0, 4000]).meta({ title: 'Fit the scale within (cm⁻¹)' }),
  }),
  state,
  learnsFrom: 'nothing',
  referenceOf: ({ reference }) => reference,
  keepsUnit: true,
  fit({ reference, ...settings }, { axis }) {
    if (!reference) throw new Refusal('Choose the spectrum of the substrate or blank that is to be subtracted.');
    return { blank: [...referenceOn(axis, reference)], ...settings };
  },
  apply(fitted, rows) {
    const amountIn = amountOf(rows.axis, fitted);
    return filterRows(rows, (y) => {
      const amount = amountIn(y);
      return y.map((value, i) => value - amount * fitted.blank[i]);
    });
  },
});
