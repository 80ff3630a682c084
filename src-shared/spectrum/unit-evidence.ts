import { bisectLeft, extent } from 'd3-array';
import { bandSharpness } from './band-sharpness.ts';
import type { DeclaredUnit, Range, Spectrum } from './spectrum.ts';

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
/** Drift and reflection losses lift transmittance a little above 1. */
const HIGHEST_FRACTION = 1.25;
/** In a narrower range, the gap between two bands passes for a band that points the other way. */
const NARROWEST_SPAN = 390;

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
  if (top > HIGHEST_FRACTION || spectrum.x[0] > 1500) return 'small';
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

const showsFingerprint = ({ x }: Spectrum, span = NARROWEST_SPAN): boolean =>
  x[0] < 1500 && x[x.length - 1] - x[0] >= span;

/** False only for values that no transmittance has: out of bounds, or with bands that rise from a floor near zero. */
export function couldBeFraction(spectrum: Spectrum): boolean {
  const [bottom, low, middle, high, top] = quantiles(spectrum.y, 0.02, 0.1, 0.5, 0.9, 0.98);
  if (high > HIGHEST_FRACTION || low < -0.02) return false;
  if (!showsFingerprint(spectrum)) return true;
  const clear = Math.max(levelIn(spectrum, CLEAR_BELOW_CO2), levelIn(spectrum, CLEAR));
  // The windows of a thick, nearly opaque sample rise from zero too, so without a clear region it takes sharper bands.
  const [floor, sharpEnough] = Number.isNaN(clear) ? [middle, 1.5] : [clear, 0.2];
  return !(floor < 0.2 && top - floor > 3 * (floor - bottom) && bandSharpness(spectrum) > sharpEnough);
}

/**
 * With no clear region to go by, the bands themselves show transmittance. They hang from a level near 1: `depth` is
 * how much further the values reach below their median than above it. Their tips are sharper than the gaps between them.
 */
function hangingBands(spectrum: Spectrum): { depth: number; sharpness: number; overshoot: number } | null {
  const [bottom, middle, level, top] = quantiles(spectrum.y, 0.02, 0.5, 0.75, 0.98);
  if (!showsFingerprint(spectrum) || !(top > 0.6 && top - bottom > 0.03)) return null;
  const [least = 0, most = 0] = extent(spectrum.y);
  // Exactly 0 or 1 is the mark of a normalised spectrum.
  if (least <= 0 || most === 1 || most > 1.1) return null;
  return {
    depth: (middle - bottom) / (top - middle),
    sharpness: -bandSharpness(spectrum),
    // A derivative has lobes above its level too.
    overshoot: (most - level) / (most - least),
  };
}

/** Strong enough, in one spectrum alone, to refuse it as absorbance. */
export function isPlainlyFraction(spectrum: Spectrum): boolean {
  const bands = showsFingerprint(spectrum, 1.5 * NARROWEST_SPAN) ? hangingBands(spectrum) : null;
  return bands !== null && bands.depth > 3 && bands.sharpness > 0.2 && bands.overshoot < 0.1;
}

/** Too weak to overrule a unit that was set, but enough where transmittance is expected or a whole cohort agrees. */
export function resemblesFraction(spectrum: Spectrum): boolean {
  const bands = hangingBands(spectrum);
  if (!bands) return false;
  const { depth, sharpness, overshoot } = bands;
  const isLevel = depth > 2 && sharpness > 0.2 && overshoot < 0.15;
  return isLevel || (depth > 0.9 && sharpness > 1.7 && overshoot < 0.25);
}

/**
 * The unit of a cohort for which none was given. It is absorbance, and is then checked as such, unless the values can
 * only be Raman counts, or four spectra in five look like transmittance as a fraction.
 */
export function assumedUnit(cohort: Spectrum[]): DeclaredUnit {
  const spectra = cohort.filter((_, i) => i % Math.ceil(cohort.length / SAMPLE_SIZE) === 0);
  const appearances = spectra.map(appearanceOf);
  if (appearances.filter((appearance) => appearance === 'large').length > spectra.length / 10) return 'counts';
  if (spectra.filter(resemblesFraction).length > 0.8 * spectra.length) return 'fractional-transmittance';
  const tens = spectra.filter((_, i) => appearances[i] === 'tens').map(({ y }) => quantiles(y, 0.5, 0.98));
  return tens.length > 0 && tens.every(([middle, top]) => middle < 0.4 * top) ? 'counts' : 'absorbance';
}
