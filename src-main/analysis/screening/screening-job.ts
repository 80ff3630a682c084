import type { Comparison, Explanation, Outcome } from '../../../src-shared/api/samples.ts';
import { type Edition, FIRST_EDITION } from '../../../src-shared/formats/edition.ts';
import type { ScanInput } from '../../../src-shared/quality/evidence.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import type { Spectrum } from '../../../src-shared/spectrum/spectrum.ts';
import type { Expectation } from '../../../src-shared/spectrum/working-units.ts';
import type { Circumstances } from './assess-scans.ts';
import type { Screened } from './screen-sample.ts';

/** A scan, by the hash of the file that holds it. */
export type StoredScan = Omit<ScanInput, 'spectrum'> & Expectation & { readingId: number; sha256: string };

/** Results of the first edition name none. */
export const editionOf = (scan: StoredScan): Edition => scan.edition ?? FIRST_EDITION;

/** A scan's spectrum where intake still has it, and otherwise its file. */
export type ScanSource = Spectrum | Uint8Array;

/** Kept with each result: with its protocol and model, all that is needed to compute it again. */
export interface ResultInputs extends Circumstances {
  scans: StoredScan[];
}

export interface ScreeningJob {
  protocol: Protocol;
  modelId: number | null;
  inputs: ResultInputs;
}

export type Verdict = Omit<Screened, 'spectra'>;

export const wasWeighed = ({ status }: Pick<Outcome, 'status'>): boolean =>
  status === 'called' || status === 'indeterminate' || status === 'measured';

export interface AnalysisCalls {
  /** Loads a model before the first sample needs it. */
  prepare(modelId: number | null): Promise<void>;
  /**
   * Takes the tests of each of several measurements. While the first test finds that scans are missing, it alone is answered.
   * A measurement that fails, as when a model does not load, does not take the others with it.
   */
  screen(measurements: ScreeningJob[][]): Promise<(Verdict[] | { failure: string })[]>;
  compare(modelId: number, protocol: Protocol, used: StoredScan[][]): Promise<Comparison>;
  explain(job: ScreeningJob): Promise<Explanation | null>;
}

/** What the analysis process asks of the station, for whatever it has not kept. */
export interface StoreCalls {
  sourcesOf(scans: StoredScan[]): ScanSource[];
  modelText(modelId: number): string;
}
