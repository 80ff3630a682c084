import type { ProblemKind } from '../../../src-shared/api/inbox.ts';
import type { Identity } from '../../../src-shared/api/samples.ts';
import type { StationSettings } from '../../../src-shared/api/settings.ts';
import type { NameParts } from '../../../src-shared/formats/path-pattern.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import type { DeclaredUnit } from '../../../src-shared/spectrum/spectrum.ts';
import type { MeasuredStandard } from '../../../src-shared/standards/measure-standard.ts';
import type { Database } from '../../store/database.ts';
import type { StoredFolder } from '../../store/folders.ts';
import type { PlacementRow } from '../../store/placements.ts';
import type { Reading } from '../../store/readings.ts';
import type { Destination } from '../samples/destination.ts';
import type { FoundSpectrum } from './examine.ts';

/** What a person has decided about a reading. It outlives a restart, and outranks what the file says. */
export interface Directions {
  identity?: Identity;
  replicate?: number;
  /** The measurement that it is of. */
  measurementId?: number;
  /** It was assigned with more files than its sample lacks. */
  isSurplus?: boolean;
  /** Whether it is one acquisition with a scan that it resembles. */
  sameAsScanId?: number;
  separate?: boolean;
  unit?: DeclaredUnit;
  /** It is not cut off, though shorter than the folder's other files. */
  whole?: boolean;
}

/** One spectrum about to be filed, and everything that bears on it. */
export interface SpectrumToFile {
  db: Database;
  settings: StationSettings;
  folder: StoredFolder;
  protocol: Protocol;
  reading: Reading;
  found: FoundSpectrum;
  directions: Directions;
  /** The spectrum of an earlier reading. Throws `NotReady` for those that have first to be read again. */
  recall(readings: Reading[]): (FoundSpectrum | null)[];
}

export interface Wait {
  outcome: 'wait';
  problem: ProblemKind;
  cause: string;
  suggestions?: Identity[];
  sampleId?: number;
  measurementId?: number;
  otherScanId?: number;
  /** In a conflict, whom this file names: their sample is held too. */
  claimant?: Identity;
}

export interface NewScan {
  outcome: 'new-scan';
  destination: Destination;
  replicate: number | null;
  sequence: number | null;
  /** The placement that agreed, and whether it was the only word on whose the scan is. */
  placement: PlacementRow | null;
  byBenchAlone: boolean;
}

export type Decision =
  | Wait
  | NewScan
  | { outcome: 'copy'; scanId: number }
  /** The rest of a file that had seemed whole. */
  | { outcome: 'completion'; scanId: number; replacesId: number }
  | { outcome: 'instrument-check'; measured: MeasuredStandard }
  | { outcome: 'background'; cause: string };

/** Deciding only reads, so it can stop here, and start again once the station has what it needs. */
export class NotReady extends Error {
  readonly need: { readings: Reading[] } | { assessmentOf: number };

  constructor(need: NotReady['need']) {
    super('A reading cannot be decided yet.');
    this.need = need;
  }
}

export const wait = (problem: ProblemKind, cause: string, about: Partial<Wait> = {}): Wait => ({
  ...about,
  outcome: 'wait',
  problem,
  cause,
});

export const isWait = (value: object): value is Wait => 'outcome' in value && value.outcome === 'wait';

export function newScan(destination: Destination, names: NameParts, placement: PlacementRow | null = null): NewScan {
  const byBenchAlone = placement !== null && names.patient === null;
  return {
    outcome: 'new-scan',
    destination,
    replicate: names.replicate,
    sequence: names.scan,
    placement,
    byBenchAlone,
  };
}

export const withNoTube = (patient: string): Identity => ({ patient, sample: null });
