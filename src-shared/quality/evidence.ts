import type { Spectrum } from '../spectrum/spectrum.ts';
import type { RecordedCorrection } from '../standards/axis-correction.ts';

/** One counted scan of a sample, as the station knows it. */
export interface ScanInput {
  id: number;
  /** The numbers that the file's name or title gave; null where it gave none. */
  replicate: number | null;
  sequence: number | null;
  /** Milliseconds since the epoch: when it was acquired or, failing that, when its file was written. */
  time: number;
  /** Its place in a file of several spectra; otherwise 0. */
  member: number;
  spectrum: Spectrum;
}

export interface Check {
  id: string;
  name: string;
  outcome: 'passed' | 'failed' | 'not-assessed';
  value: number | null;
  /** The limit in words, such as "at most 0.02". */
  limit: string;
  /** What is wrong and what to do about it, for the operator. Empty unless the check failed. */
  cause: string;
  remedy: string;
}

export type DryingState = 'wet' | 'drying' | 'dry';

export interface ScanEvidence {
  id: number;
  time: number;
  /** Both null for an assay with no drying. */
  waterIndex: number | null;
  drying: DryingState | null;
  /** Whether this scan is part of the replicate's spectrum. */
  used: boolean;
}

export interface DryingForecast {
  /** The water index below which the film can be dry. */
  threshold: number;
  /** Counted from the last scan; null until it can be told. */
  secondsToDry: number | null;
  /** The expected water index from the last scan on. */
  curve: { time: number; waterIndex: number }[];
}

export interface ReplicateEvidence {
  number: number;
  state: 'measuring' | 'passed' | 'failed' | 'odd-one-out' | 'superseded';
  /** True when no name gave the number, and a return to wet began this replicate. */
  inferred: boolean;
  scans: ScanEvidence[];
  checks: Check[];
  forecast: DryingForecast | null;
}

/** The one thing that the operator should do next. */
export interface Instruction {
  tone: 'wait' | 'next' | 'repeat' | 'done' | 'due';
  text: string;
}

/** What a sample's scans amount to, before any model sees them. Plain data: it is stored with the result. */
export interface SampleEvidence {
  verdict: 'waiting' | 'invalid' | 'sound';
  /** True once the target number of replicates has passed, so that nothing more is expected. */
  complete: boolean;
  reasons: string[];
  replicates: ReplicateEvidence[];
  instruction: Instruction;
  /** Set where an instrument check applied to the scans. */
  axisCorrection?: RecordedCorrection;
  /** Added once a model has seen it: how far its bands lay above the cohort's, in cm-1, and whether they were moved back. */
  axis?: { shift: number; corrected: boolean };
}
