import { z } from 'zod';
import { COLUMN_ROLES } from './roles.ts';

export const roleSchema = z.object({ name: z.string().max(1000), role: z.enum(COLUMN_ROLES) });

const figure = z.enum(['balancedAccuracy', 'sensitivity', 'specificity', 'auroc', 'rmse', 'bias']);
/** 95%. */
const interval = z.tuple([z.number(), z.number()]);

/** What came of a cohort's further columns, all on held-out patients. */
export const variablesReportSchema = z.object({
  roles: z.array(roleSchema),
  /** Empty without predictors. `added` is how much better combined is than clinical. The first figure decides. */
  comparison: z.array(
    z.object({ figure, clinical: z.number(), spectral: z.number(), combined: z.number(), added: z.number(), interval }),
  ),
  subgroups: z.array(
    z.object({
      column: z.string(),
      group: z.string(),
      patients: z.int(),
      /** Those that its samples allow. */
      figures: z.array(z.object({ figure, value: z.number(), interval })),
    }),
  ),
});

export type VariablesReport = z.infer<typeof variablesReportSchema>;
export type FigureName = z.infer<typeof figure>;
