import { z } from 'zod';

const numbers = z.array(z.number());

/** What the steps and the classifier of a final fit have to show. Each fills in the parts that apply to it. */
export const diagnosticsSchema = z
  .object({
    /** What tuning settled on, by a name fit to show: `{"Components": 5}`. */
    chosen: z.record(z.string(), z.union([z.string(), z.number()])),
    /** The best accuracy that tuning saw. It is the largest of many, so it flatters the model. */
    tuningAccuracy: z.number(),
    /** PLS-DA by number of components. R2 is on the training rows; Q2 and accuracy are on held-out patients. */
    components: z.array(z.object({ components: z.number(), r2: z.number(), q2: z.number(), accuracy: z.number() })),
    /** PLS-DA, for each column that the classifier saw. Coefficient importance runs from 0 to 100. */
    importance: z.object({ x: numbers, vip: numbers, coefficient: numbers }),
    /** A quantity's coefficients along the spectrum, in its unit for one unit of the spectrum's. */
    coefficients: z.object({ x: numbers, y: numbers }),
    /** PLS regression by number of components, on held-out patients. */
    componentErrors: z.array(z.object({ components: z.number(), rmse: z.number() })),
    /** For each search, the best tuning accuracy after each round. `classes` are the class numbers that it separated. */
    convergence: z.array(z.object({ method: z.string(), classes: numbers, best: numbers })),
    /** Accuracy on held-out patients against the percentage of templates kept. */
    templateCurve: z.array(z.object({ percent: z.number(), accuracy: z.number() })),
  })
  .partial();

export type Diagnostics = z.infer<typeof diagnosticsSchema>;
