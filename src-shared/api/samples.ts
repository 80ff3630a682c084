import { z } from 'zod';
import type { SampleEvidence } from '../quality/evidence.ts';
import type { Protocol } from '../quality/protocol.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { call, id, reason, shortText } from './call.ts';
import type { ReviewState, Signature } from './signatures.ts';

export const RESULT_STATUSES = ['waiting', 'collected', 'invalid', 'unfamiliar', 'indeterminate', 'called'] as const;
export type ResultStatus = (typeof RESULT_STATUSES)[number];

/** What screening made of a sample. */
export interface Outcome {
  status: ResultStatus;
  /** Null unless the status is `called`. */
  call: string | null;
  /** Empty unless the status is `called` or `indeterminate`. */
  probabilities: Record<string, number>;
  /** The model's continuous score, and the distance from its cohort (1 is the limit); null where no model ran. */
  score: number | null;
  distance: number | null;
  reasons: string[];
}

export interface SampleSummary extends Outcome {
  id: number;
  patientId: number;
  patient: string;
  /** The specimen's own ID, where it has one. */
  name: string | null;
  assayId: number;
  assay: string;
  instrument: string;
  replicatesPassed: number;
  replicatesWanted: number;
  /** True when the call is the class that its model screens for. */
  calledPositive: boolean;
  /** True while a conflict in the Inbox holds this sample. */
  held: boolean;
  closed: boolean;
  /** True for a run of a control, whose `patient` is its reserved ID. */
  isControl: boolean;
  review: ReviewState;
  /** Why a manager wants it measured again, until it has been. */
  repeatReason: string | null;
  simulated: boolean;
  startedAt: number;
  updatedAt: number;
}

export interface Result extends Outcome {
  id: number;
  version: number;
  createdAt: number;
  model: { id: number; version: number } | null;
  software: string;
}

export type ScanState = 'counted' | 'excluded' | 'superseded';

export interface Scan {
  /** The ID that the evidence uses. */
  id: number;
  /** For `spectra.get`: the spectrum in its most precise file. */
  readingId: number;
  replicate: number | null;
  sequence: number | null;
  time: number;
  state: ScanState;
  /** The last change that a person made, while it can be undone. */
  correction: { action: 'excluded' | 'reassigned'; reason: string } | null;
  /** The most precise file comes first. */
  files: { path: string; format: string; sha256: string }[];
}

export interface SampleDetail extends SampleSummary {
  protocol: Protocol;
  /** Null until the first scan has been screened. */
  evidence: SampleEvidence | null;
  /** Newest first; empty while the sample has only ever been waiting. */
  results: Result[];
  /** Newest first. */
  signatures: Signature[];
  scans: Scan[];
}

export interface Patient {
  id: number;
  patient: string;
  name: string;
  secondId: string;
  /** As yyyy-mm-dd, or empty. */
  birthDate: string;
}

export interface PatientRow extends Patient {
  sampleCount: number;
  latest: SampleSummary | null;
}

/** The replicates that a model weighed and its class means, on `x` and on one scale. */
export interface Comparison {
  x: Float64Array;
  replicates: Float64Array[];
  classMeans: { label: string; y: Float64Array }[];
}

/** Why the model scored a sample as it did. */
export interface Explanation {
  /** Positive where the spectrum speaks for the class `towards`. */
  regions: { x: number[]; contribution: number[] };
  towards: string;
  bands: { wavenumber: number; contribution: number; assignment: string | null }[];
}

export const sampleCalls = {
  /** Matches the start of an ID, sample ID, name or second identifier. Most recently measured first. */
  'patients.search': call('operator', {
    text: z.string().max(200),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(100),
  })
    .safeIn('simulation', 'backup')
    .returns<{ total: number; patients: PatientRow[] }>(),
  'patients.get': call('operator', { id })
    .safeIn('simulation', 'backup')
    .returns<Patient & { samples: SampleSummary[] }>(),
  'samples.get': call('operator', { id }).safeIn('simulation', 'backup').returns<SampleDetail>(),
  /** No more scans will come: judge the sample on the replicates that it has. */
  'samples.finish': call('operator', { id }).safeIn('simulation').returns(),
  /** The answer for one result never changes. Null where no model gave probabilities. */
  'results.compare': call('operator', { id }).safeIn('simulation', 'backup').returns<Comparison | null>(),
  /** Likewise. It scores the sample some fifty times, so ask only when it is to be shown. */
  'results.explain': call('operator', { id }).safeIn('simulation', 'backup').returns<Explanation | null>(),
  /** In working units. The answer for one reading never changes. */
  'spectra.get': call('operator', { readingId: id }).safeIn('simulation', 'backup').returns<Spectrum>(),
  /** Answers those that it excluded, which leaves out any that did not count. */
  'scans.exclude': call('operator', { ids: z.array(id).min(1).max(1000), reason })
    .safeIn('simulation')
    .returns<number[]>(),
  /** Moves scans to a patient's sample of the same time, or to a new one. */
  'scans.reassign': call('operator', {
    ids: z.array(id).min(1).max(1000),
    patient: shortText,
    sample: shortText.optional(),
    replicate: id.optional(),
    reason,
  })
    .safeIn('simulation')
    .returns(),
  'scans.undo': call('operator', { ids: z.array(id).min(1).max(1000) })
    .safeIn('simulation')
    .returns(),
};
