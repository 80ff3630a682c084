import type { Database } from '../../store/database.ts';
import { getModel } from '../../store/models.ts';
import type { SampleRow } from '../../store/samples.ts';

/** Why this model must give no call on this sample; null where it may. */
export function whyModelIsWithheld(db: Database, modelId: number, sample: SampleRow): string | null {
  if (getModel(db, modelId).simulated && !sample.simulated) {
    return 'The assay’s model was trained on simulated data, so it gives no call on a real sample.';
  }
  return null;
}
