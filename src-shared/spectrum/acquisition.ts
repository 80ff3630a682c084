import type { Rounding } from './rounding.ts';
import type { DeclaredUnit, Spectrum } from './spectrum.ts';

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
