export type Technique = 'ftir' | 'raman';

/** What the numbers in a file mean, for files that do not say. */
export const DECLARED_UNITS = ['absorbance', 'percent-transmittance', 'counts'] as const;
export type DeclaredUnit = (typeof DECLARED_UNITS)[number];

/** The unit in which checks and models see a spectrum. */
export type WorkingUnit = 'absorbance' | 'counts';

/** From the lower wavenumber to the higher, in cm-1. */
export type Range = [low: number, high: number];

/** A spectrum ready for analysis: x rises, in cm-1; y is in a working unit, and NaN where the instrument blanked it. */
export interface Spectrum {
  x: Float64Array;
  y: Float64Array;
}
