import type { Technique } from '../spectrum/spectrum.ts';

/** Beyond `warn` a check is still used. Beyond `fail` it waits for a manager. */
export interface Limit {
  warn: number;
  fail: number;
}

/** In cm-1. An interferometer's laser keeps its axis far steadier than a grating's. */
export const SHIFT_LIMITS: Record<Technique, Limit & { fromPublished: number; bend: number }> = {
  raman: { warn: 1, fail: 3, fromPublished: 10, bend: 1 },
  ftir: { warn: 0.5, fail: 1.5, fromPublished: 3, bend: 0.5 },
};

/** As shares of the baseline's. */
export const WIDTH_LIMIT: Limit = { warn: 0.1, fail: 0.25 };
export const RESPONSE_LIMIT: Limit = { warn: 0.2, fail: 0.5 };
/** Focus and pressure change the signal from day to day, so only its loss warns. */
export const LEAST_SIGNAL = 0.5;
