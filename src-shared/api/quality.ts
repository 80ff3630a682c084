import { z } from 'zod';
import type { Rate } from '../learn/validation/call-zone.ts';
import { call, id, reason, shortText } from './call.ts';
import type { ResultStatus, SampleSummary } from './samples.ts';

const controlSettingsSchema = z.strictObject({
  /** The reserved ID, for its barcode or its files' names. */
  code: shortText,
  kind: z.enum(['positive', 'negative', 'blank']),
  lot: z.string().trim().max(200),
  /** Null stands for the model's positive class or, for a negative control, any other. */
  expectedClass: shortText.nullable(),
  replicates: z.int().min(1).max(20),
  /** On every day on which patients are measured. A failure holds results either way. */
  required: z.boolean(),
});
export type ControlSettings = z.infer<typeof controlSettingsSchema>;
export type ControlKind = ControlSettings['kind'];
export type Control = ControlSettings & { id: number; assayId: number };

export interface CorrectiveAction {
  at: number;
  actor: string;
  action: string;
  resultsStand: boolean;
}

export interface ControlRun {
  sampleId: number;
  code: string;
  kind: ControlKind;
  lot: string;
  time: number;
  status: ResultStatus;
  call: string | null;
  score: number | null;
  /** Runs of one lot under one model share a chart. */
  chart: string;
  modelVersion: number | null;
  /** Null until the chart has its baseline. */
  baseline: { mean: number; deviation: number } | null;
  /** `unjudged`: still being measured, or with no model to judge it. */
  verdict: 'passed' | 'warning' | 'failed' | 'unjudged';
  /** Why it did not simply pass. */
  cause: string;
  /** The latest that was recorded. */
  action: CorrectiveAction | null;
}

/** A failed run, and the patients measured from the last good run of that control to the next. */
export interface ControlFailure {
  run: ControlRun;
  since: number | null;
  repeatedAt: number | null;
  total: number;
  samples: SampleSummary[];
}

export interface Period {
  /** Its first day, at local midnight. */
  start: number;
  samples: number;
  invalid: Rate;
  unfamiliar: Rate;
  indeterminate: Rate;
  /** Among calls. */
  positive: Rate;
  /** From the first scan to the first release. */
  turnaround: { medianMinutes: number; slowestTenthMinutes: number } | null;
  /** The median distance from the training cohort, where 1 is the limit of the familiar. */
  distance: number | null;
  /** The median shift of the bands from the model's, in cm-1, after any instrument check's correction. */
  shift: number | null;
}

export interface Agreement {
  /** For each reference diagnosis, how often each class was called, and how often none was. */
  rows: { diagnosis: string; calls: number[]; noCall: number }[];
  classes: string[];
  positive: string;
  /** Among calls, for the positive class against the rest. */
  positiveAgreement: Rate;
  negativeAgreement: Rate;
  overall: Rate;
  callRate: Rate;
  trainingLeftOut: number;
  /** False for a model loaded from a file, whose training patients cannot be told. */
  knowsTraining: boolean;
  /** Diagnoses that are none of the model's classes. */
  otherDiagnoses: number;
}

export interface Monitoring {
  whole: Period;
  /** Days, or weeks for a long span. */
  periods: Period[];
  periodDays: number;
  /** At least nine in ten training spectra lay within this distance. */
  usualDistance: number;
  /** Of the assay's present model on this instrument, over all time. Null where it has none. */
  agreement: Agreement | null;
}

export const qualityCalls = {
  'controls.list': call('operator', { benchId: id }).safeIn('simulation', 'backup').returns<{
    controls: (Control & { today: ControlRun | null })[];
    /** The latest year's, newest first. */
    runs: ControlRun[];
  }>(),
  /** A new lot starts a new chart. Without `id` it adds a control. */
  'controls.save': call('manager', { id: id.optional(), assayId: id, control: controlSettingsSchema })
    .safeIn('simulation')
    .returns(),
  'controls.failure': call('operator', { sampleId: id }).safeIn('simulation', 'backup').returns<ControlFailure>(),
  /** With `resultsStand`, a repeat that passes lifts the hold. Otherwise each result needs a repeat or an override. */
  'controls.recordAction': call('manager', { sampleId: id, action: reason, resultsStand: z.boolean() })
    .safeIn('simulation')
    .returns(),
  'monitoring.get': call('manager', { benchId: id, days: z.int().min(1).max(366) })
    .safeIn('simulation', 'backup')
    .returns<Monitoring>(),
};
