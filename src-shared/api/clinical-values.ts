import { z } from 'zod';
import type { Predictor } from '../learn/variables/predictors.ts';
import { bytes, call, id, named, reason } from './call.ts';
import { choices, type ImportPreview } from './tables.ts';

/** A clinical variable that one of a sample's models uses, and what the sample has for it. */
export interface NeededValue {
  predictor: Predictor;
  value: string | null;
}

export const clinicalValueCalls = {
  /** An empty value takes one away. Changing or taking away one that was given needs a reason. */
  'values.set': call('operator', {
    sampleId: id,
    values: z.array(z.strictObject({ name: z.string().max(1000), value: z.string().trim().max(1000) })).max(200),
    reason: reason.optional(),
  })
    .safeIn('simulation')
    .openTo('seat')
    .changes(({ sampleId }) => named('sample', [sampleId]))
    .returns(),
  'values.preview': call('operator', { bytes, choices }).safeIn('simulation').openTo('seat').returns<ImportPreview>(),
  /** A sheet gives samples the values that they lack, and changes none. Answers how many samples it gave some. */
  'values.import': call('operator', { bytes, choices }).safeIn('simulation').openTo('seat').returns<number>(),
};
