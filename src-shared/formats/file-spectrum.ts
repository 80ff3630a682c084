import type { Technique } from '../spectrum/spectrum.ts';
import type { Edition } from './edition.ts';

/** The unit of a file that names none. */
export const UNSTATED = 'unstated';

/** One spectrum as its file holds it: the file's own units and order, padding included, NaN where it is blanked. */
export interface FileSpectrum {
  title: string | null;
  /** ISO 8601 in UTC. A time without a zone is read as this computer's; a date without a time is null. */
  acquiredAt: string | null;
  /** Whether `acquiredAt` is this spectrum's own time to the second, and not a minute or the start of a series. */
  timeIsExact: boolean;
  instrument: string | null;
  technique: Technique | null;
  xUnit: string;
  yUnit: string;
  x: Float64Array;
  y: Float64Array;
  /** The factor by which stored integers were multiplied, or 0. Decimal rounding shows in the values themselves. */
  yFactor: number;
}

export interface SpectrumFile {
  format: string;
  spectra: FileSpectrum[];
  /** True for text with no count and no end mark, which still reads when it is cut off at a line end. */
  isOpenEnded?: boolean;
}

/** A reader gives null for a file of another format, and refuses a damaged or unsuitable file of its own. */
export type Reader = (bytes: Uint8Array, edition: Edition) => SpectrumFile | null;

export function fileSpectrum(fields: Pick<FileSpectrum, 'x' | 'y'> & Partial<FileSpectrum>): FileSpectrum {
  return {
    acquiredAt: null,
    timeIsExact: false,
    technique: null,
    yFactor: 0,
    ...fields,
    title: fields.title?.trim() || null,
    instrument: fields.instrument?.trim() || null,
    xUnit: fields.xUnit?.trim() || UNSTATED,
    yUnit: fields.yUnit?.trim() || UNSTATED,
  };
}

export function evenAxis(first: number, last: number, points: number): Float64Array {
  const x = new Float64Array(points);
  for (let i = 0; i < points; i++) x[i] = first + ((last - first) * i) / (points - 1);
  return x;
}
