import { bisectLeft } from 'd3-array';
import type { Range, Spectrum, WorkingUnit } from './spectrum.ts';

/** What the values alone suggest. `small` may be absorbance or scaled counts; `tens` may be %T or weak counts. */
export type Appearance = 'small' | 'fraction' | 'tens' | 'large' | 'single-beam';

/** Instruments clip absorbance at 6. */
const HIGHEST_ABSORBANCE = 6.5;
const HIGHEST_PERCENT = 200;
/** Hardly anything in a specimen absorbs here, so it shows which way is "no sample". */
const CLEAR: Range = [2450, 2650];
const CLEAR_BELOW_CO2: Range = [2000, 2250];
const CARBON_DIOXIDE: Range = [2330, 2370];
const SAMPLE_SIZE = 128;

/** Quantiles of evenly spread values, which are enough here and keep intake fast. NaN where there are none. */
export function quantiles(y: Float64Array, ...shares: number[]): number[] {
  const stride = Math.ceil(y.length / SAMPLE_SIZE);
  const sample: number[] = [];
  for (let i = 0; i < y.length; i += stride) if (!Number.isNaN(y[i])) sample.push(y[i]);
  const sorted = new Float64Array(sample).sort();
  return shares.map((share) => sorted.at(Math.round(share * (sorted.length - 1))) ?? NaN);
}

function levelIn({ x, y }: Spectrum, [low, high]: Range): number {
  return quantiles(y.subarray(bisectLeft(x, low), bisectLeft(x, high)), 0.5)[0];
}

/**
 * A single beam is the source's hump: high in the clear region and falling away on both sides. Transmittance can slope
 * that way too, so among values that could be %T the air's carbon dioxide must also show as a dip.
 */
function isSingleBeam(spectrum: Spectrum, bottom: number, top: number): boolean {
  const { x } = spectrum;
  if (x[0] > 1000 || x[x.length - 1] < 3900 || bottom < -0.02 * top) return false;
  const [below, above] = [levelIn(spectrum, CLEAR_BELOW_CO2), levelIn(spectrum, CLEAR)];
  const clear = Math.min(below, above);
  const fallsAway = levelIn(spectrum, [3900, 4000]) < 0.7 * clear && levelIn(spectrum, [x[0], x[0] + 60]) < 0.8 * clear;
  if (!fallsAway || Math.max(below, above) < 0.6 * top) return false;
  return levelIn(spectrum, CARBON_DIOXIDE) < 0.95 * clear || (top > 1.5 && top < 30);
}

export function appearanceOf(spectrum: Spectrum): Appearance {
  const [bottom, middle, high, top] = quantiles(spectrum.y, 0.02, 0.5, 0.9, 0.98);
  if (isSingleBeam(spectrum, bottom, top)) return 'single-beam';
  if (high > HIGHEST_PERCENT || middle < -HIGHEST_ABSORBANCE) return 'large';
  if (high > HIGHEST_ABSORBANCE) return 'tens';
  if (top > 1.25 || spectrum.x[0] > 1500) return 'small';
  const clear = Math.max(levelIn(spectrum, CLEAR_BELOW_CO2), levelIn(spectrum, CLEAR));
  const bandsPointDown = clear - bottom > 2 * (top - clear);
  return clear > 0.5 && bottom > -0.02 && bandsPointDown ? 'fraction' : 'small';
}

/** Counts have no fixed scale, but no Raman spectrum hangs from a level of about 100 over the whole infrared range. */
export function isPlainlyPercentTransmittance(spectrum: Spectrum): boolean {
  const { x, y } = spectrum;
  if (x[0] > 1500 || x[x.length - 1] < 3900) return false;
  const [bottom, top] = quantiles(y, 0.02, 0.98);
  const clear = Math.min(levelIn(spectrum, CLEAR_BELOW_CO2), levelIn(spectrum, CLEAR));
  const bandsPointDown = clear - bottom > 2 * (top - clear);
  return top > 80 && top < 110 && bandsPointDown && levelIn(spectrum, [3900, 4000]) > 0.9 * top && bottom < 0.9 * clear;
}

/**
 * The unit of a cohort for which none was given. It is absorbance, and is then checked as such, unless the values can
 * only be Raman counts. Neither is converted, so no guess changes a value.
 */
export function assumedUnit(cohort: Spectrum[]): WorkingUnit {
  const spectra = cohort.filter((_, i) => i % Math.ceil(cohort.length / SAMPLE_SIZE) === 0);
  const appearances = spectra.map(appearanceOf);
  if (appearances.filter((appearance) => appearance === 'large').length > spectra.length / 10) return 'counts';
  const tens = spectra.filter((_, i) => appearances[i] === 'tens').map(({ y }) => quantiles(y, 0.5, 0.98));
  return tens.length > 0 && tens.every(([middle, top]) => middle < 0.4 * top) ? 'counts' : 'absorbance';
}
