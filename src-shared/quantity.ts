import { z } from 'zod';

/** What a quantitative assay measures, such as glucose in mmol/L. The unit is empty where nobody has given one. */
export const quantitySchema = z.object({ name: z.string().trim().min(1).max(200), unit: z.string().trim().max(40) });

export type Quantity = z.infer<typeof quantitySchema>;

/** What a model makes of one sample. */
export interface Amount {
  value: number;
  unit: string;
  /** The 95% prediction interval. */
  interval: [number, number];
  /** The reference values that the model was validated on. Outside them, the value is not to be reported. */
  validatedRange: [number, number];
  /** As many as its error makes worth printing. `value` and `interval` are not rounded. */
  decimals: number;
}
