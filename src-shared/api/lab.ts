import { z } from 'zod';

/** What heads every report. */
export const labSchema = z.strictObject({
  name: z.string().trim().max(200).default(''),
  address: z.string().trim().max(500).default(''),
  contact: z.string().trim().max(200).default(''),
});
export type Lab = z.infer<typeof labSchema>;
