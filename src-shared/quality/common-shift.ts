import { mean, median } from 'd3-array';
import type { SampleEvidence } from './evidence.ts';

/** A sudden shift shows in the first of these, and a small one among widely scattered patients in the second. */
const WINDOWS = [8, 24];
export const RECENT_SAMPLES = Math.max(...WINDOWS);
/** In cm-1. Batches of one sound cohort differ by nearly this much. */
export const LEAST_COMMON_SHIFT = 0.6;
const STANDARD_ERRORS = 3.5;
/** From a median absolute deviation to the standard error of one normal value's share in a median. */
const MEDIAN_ERROR = 1.4826 * 1.2533;

/** From the model's axis, after any instrument check. A withheld correction counts as made, so that a stale check shows. */
export function shiftBeyondCheck({ axis, axisCorrection }: SampleEvidence): number | null {
  if (!axis) return null;
  return axis.shift - (axisCorrection?.isWithheld ? (mean(axisCorrection.by) ?? 0) : 0);
}

/** The shift that the latest patients share, beyond what their own scatter explains; null if none. `shifts` are newest first. */
export function commonShift(shifts: number[]): { shift: number; samples: number } | null {
  for (const window of WINDOWS) {
    const latest = shifts.slice(0, window);
    const shift = median(latest) ?? 0;
    const error = (MEDIAN_ERROR * (median(latest, (one) => Math.abs(one - shift)) ?? 0)) / Math.sqrt(latest.length);
    const isShared =
      latest.length >= WINDOWS[0] && latest.filter((one) => one * shift > 0).length >= 0.8 * latest.length;
    if (isShared && Math.abs(shift) > Math.max(LEAST_COMMON_SHIFT, STANDARD_ERRORS * error)) {
      return { shift, samples: latest.length };
    }
  }
  return null;
}
