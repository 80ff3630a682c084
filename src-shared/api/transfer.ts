import { z } from 'zod';
import { call, id, shortText } from './call.ts';
import { choices, type ImportPreview } from './tables.ts';

/** One of a model's training samples, to be measured again. */
export interface PickedStandard {
  /** What it is measured under. */
  id: string;
  patient: string;
  /** Its tube, where the cohort names one. */
  sample: string | null;
  /** Its diagnosis or reference value. */
  label: string;
  /** To take the place of one that is used up. */
  isSpare: boolean;
}

/** A run under a standard's ID, since the model's cohort was made. */
export interface MeasuredStandard {
  sampleId: number;
  id: string;
  measuredAt: number;
  sound: boolean;
}

/** From `cohorts.upload`. */
const files = z.strictObject({ upload: z.uuid(), size: z.int().min(0), choices });

export const transferCalls = {
  /** The answer for one model never changes. */
  'transfer.standards': call('manager', { modelId: id })
    .safeIn('simulation', 'backup')
    .openTo('seat', 'viewer')
    .returns<PickedStandard[]>(),
  /** The latest first. */
  'transfer.measured': call('manager', { modelId: id, instrument: shortText })
    .safeIn('simulation', 'backup')
    .openTo('seat', 'viewer')
    .returns<MeasuredStandard[]>(),
  'transfer.preview': call('manager', { modelId: id, ...files.shape })
    .safeIn('simulation')
    .openTo('seat')
    .returns<ImportPreview>(),
  /** Queues the job that makes a draft for that instrument, and answers its ID. */
  'transfer.start': call('manager', {
    modelId: id,
    instrument: shortText,
    standards: z.union([files, z.strictObject({ sampleIds: z.array(id).min(1).max(500) })]),
  })
    .safeIn('simulation')
    .openTo('seat')
    .returns<number>(),
};
