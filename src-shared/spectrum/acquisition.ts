import type { FileSpectrum } from '../formats/file-spectrum.ts';
import { commonGrid, compareValues, roundingError } from './same-values.ts';
import { findRounding, type Rounding } from './rounding.ts';
import { FEWEST_POINTS, isReprocessed, isResampled } from './shared-noise.ts';
import type { DeclaredUnit, Spectrum } from './spectrum.ts';
import { type Expectation, inWorkingUnit, toScaledSpectrum } from './working-units.ts';

export { fingerprint } from './fingerprint.ts';

/** One file's account of a scan, with what is needed to recognise another account of it. */
export interface Acquisition {
  spectrum: Spectrum;
  /** The typical rounding error in the working unit. Of two files of one scan, the smaller is the better source. */
  precision: number;
  acquiredAt: string | null;
  timeIsExact: boolean;
  /** The values as the file has them, point for point with `spectrum`. */
  stored: { y: Float64Array; scale: DeclaredUnit; unit: string; yFactor: number; rounding: Rounding };
}

export type Likeness = 'same' | 'possible' | 'distinct';

const PRECISION_PROBES = 64;
/** Each export may pad over a point at either end that the other keeps. */
const END_POINTS = 4;

export function toAcquisition(file: FileSpectrum, expected: Expectation): Acquisition {
  const scaled = toScaledSpectrum(file, expected);
  const { y, scale } = scaled;
  const stored = { y, scale, unit: file.yUnit, yFactor: file.yFactor, rounding: findRounding(y) };
  const errors = Array.from({ length: PRECISION_PROBES }, (_, probe) =>
    roundingError(stored, Math.floor(((probe + 0.5) * y.length) / PRECISION_PROBES)),
  );
  const precision = errors.reduce((sum, error) => sum + (error || 0), 0) / PRECISION_PROBES;
  return {
    spectrum: inWorkingUnit(scaled),
    precision,
    acquiredAt: file.acquiredAt,
    timeIsExact: file.timeIsExact,
    stored,
  };
}

const toTheSecond = ({ acquiredAt, timeIsExact }: Acquisition): string | undefined =>
  timeIsExact ? acquiredAt?.slice(0, 19) : undefined;

/** Two exports of one acquisition differ by rounding alone, and two acquisitions differ by noise. */
export function compareAcquisitions(a: Acquisition, b: Acquisition): Likeness {
  const grid = commonGrid(a.spectrum.x, b.spectrum.x);
  const values = grid && compareValues(a, b, grid);
  if (grid && values === 'agree') {
    if (a.spectrum.x.length + b.spectrum.x.length - 2 * grid.length <= END_POINTS) return 'same';
    if (grid.length >= FEWEST_POINTS) return 'possible';
  }
  if (toTheSecond(a) !== undefined && toTheSecond(a) === toTheSecond(b)) return 'possible';
  const isCopy = grid ? values === 'differ' && isReprocessed(a, b) : isResampled(a, b) || isResampled(b, a);
  return isCopy ? 'possible' : 'distinct';
}
