import { z } from 'zod';
import { limitedDomainSchema } from '../familiarity.ts';
import { type Gauge, meterSchema } from './gauge.ts';
import { toleranceSchema } from './tolerances.ts';
import { twoPeopleCheckSchema } from './two-people.ts';

/** What stands between a model and a sample that it cannot bear. */
export const guardSchema = z
  .object({
    meters: z.array(meterSchema),
    /** One for each meter. */
    tolerances: z.array(toleranceSchema),
    /** A model from before file 3 holds no patients, only its classes' means. */
    measuredOn: z.enum(['held-out-patients', 'class-means']),
    /** From model file 2: where its cohort lay after the recipe's spectral steps. */
    processed: limitedDomainSchema.optional(),
    twoPeople: twoPeopleCheckSchema.nullable(),
  })
  .refine(
    ({ meters, tolerances }) =>
      [tolerances, ...meters.map(({ responses }) => responses)].every(({ length }) => length === meters.length),
    'Its tolerances do not match its disturbances.',
  );

export type Guard = z.infer<typeof guardSchema>;

const gauges = new WeakMap<Guard, Gauge>();

/** The same object each time, since whatever depends on the axis alone is remembered by it. */
export function gaugeOf({ guard, axis }: { guard: Guard; axis: number[] }): Gauge {
  const gauge = gauges.get(guard) ?? { axis: new Float64Array(axis), meters: guard.meters };
  gauges.set(guard, gauge);
  return gauge;
}
