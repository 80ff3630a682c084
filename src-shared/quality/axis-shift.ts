import { maxIndex, quantile, range as steps } from 'd3-array';
import { z } from 'zod';
import { coversOnceAligned } from '../spectrum/resample.ts';
import type { Range, Spectrum } from '../spectrum/spectrum.ts';
import { fingerprintOf, profile, prominences, unitLength } from './band-shape.ts';

/** A cohort's usual band pattern. It shows a shift where no single band keeps its place, as in saliva. */
export const axisTemplateSchema = z.object({
  range: z.tuple([z.number(), z.number()]),
  pattern: z.array(z.number()).min(1).max(1000),
  /** Nineteen in twenty of the cohort's own spectra seemed shifted by less than this, in cm-1. */
  stray: z.number().optional(),
});

export type AxisTemplate = z.infer<typeof axisTemplateSchema>;

const FINEST_STEP = 2;
const END_MARGIN = 5;
const MOST_PARTS = 500;
/** Both in steps. */
const REACH = 6;
const SEARCH = 15;
const LEAST_MATCH = 0.6;

function bandPattern(spectrum: Spectrum, range: Range, parts: number): number[] {
  const fine = profile(spectrum, range, parts);
  const smooth = fine.map((value, i) => ((fine[i - 1] ?? value) + value + (fine[i + 1] ?? value)) / 3);
  return unitLength(prominences(smooth, REACH));
}

/** Null if the range is too short to slide a pattern along. */
export function fitAxisTemplate(spectra: Spectrum[], extent: Range): AxisTemplate | null {
  // Clear of the ends, which an assay's range gives in round numbers.
  const range = fingerprintOf([extent[0] + END_MARGIN, extent[1] - END_MARGIN]);
  const parts = Math.min(MOST_PARTS, Math.floor((range[1] - range[0]) / FINEST_STEP));
  if (parts < 4 * (REACH + SEARCH)) return null;
  const patterns = spectra.map((spectrum) => bandPattern(spectrum, range, parts).slice(SEARCH, -SEARCH));
  const total = patterns.reduce((sums, pattern) => sums.map((sum, i) => sum + pattern[i]));
  const template = { range, pattern: unitLength(total).map((value) => Number(value.toFixed(5))) };
  const stray = quantile(spectra, 0.95, (spectrum) => Math.abs(shiftFromTemplate(spectrum, template) ?? NaN));
  return { ...template, stray: stray && Number(stray.toFixed(2)) };
}

/** The slide, in cm-1, at which a spectrum best matches the pattern. Null if none does: that is another specimen. */
export function shiftFromTemplate(spectrum: Spectrum, { range, pattern }: AxisTemplate): number | null {
  if (!coversOnceAligned(spectrum, range)) return NaN;
  const parts = pattern.length + 2 * (REACH + SEARCH);
  const own = bandPattern(spectrum, range, parts);
  const matches = steps(2 * SEARCH + 1).map((slide) => {
    let [product, squares] = [0, 0];
    for (let i = 0; i < pattern.length; i++) {
      product += pattern[i] * own[i + slide];
      squares += own[i + slide] ** 2;
    }
    return product / Math.sqrt(squares);
  });
  const best = maxIndex(matches);
  if (!(matches[best] >= LEAST_MATCH)) return null;
  const [before, top, after] = [matches[best - 1], matches[best], matches[best + 1]];
  const betweenSteps = (before - after) / (2 * (before - 2 * top + after)) || 0;
  return ((best + betweenSteps - SEARCH) * (range[1] - range[0])) / parts;
}
