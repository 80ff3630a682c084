import { median, pairs } from 'd3-array';
import type { Range, Spectrum, Technique } from '../spectrum/spectrum.ts';
import { crop, heightAboveValley, level, peakPosition, profile, prominence, prominences } from './band-shape.ts';

/** The scale of a technique's bands, in cm-1: how far to look for a band's foot, its top, and a valley beside it. */
export const BAND_SCALE: Record<Technique, { foot: number; search: number; valley: number }> = {
  ftir: { foot: 24, search: 30, valley: 100 },
  raman: { foot: 12, search: 20, valley: 22 },
};

/** The height of the strongest band. Raman bands are narrow, and stand on fluorescence that is no signal. */
export function signalHeight(spectrum: Spectrum, region: Range, technique: Technique): number {
  const width = region[1] - region[0];
  if (technique === 'raman') {
    const parts = profile(spectrum, region, Math.max(16, Math.min(1000, Math.round(width / 5))));
    return parts.some(Number.isNaN) ? NaN : Math.max(0, ...prominences(parts, 6));
  }
  const parts = profile(spectrum, region, Math.max(16, Math.min(200, Math.round(width / 12))));
  const slope = (parts[parts.length - 1] - parts[0]) / (parts.length - 1);
  const levelled = parts.map((value, i) => value - slope * i);
  return Math.max(...levelled) - Math.min(...levelled);
}

/** Water vapour's strongest lines around the amide bands, each with its height against the strongest. */
const VAPOUR_LINES = [
  [1507, 0.85],
  [1540.5, 0.9],
  [1558.5, 1],
  [1653, 0.75],
  [1684.5, 0.55],
  [1699.5, 0.65],
  [1717, 0.5],
  [1734, 0.45],
  [1772.5, 0.35],
];
export const VAPOUR_REGION: Range = [1490, 1790];

/** The height of the strongest vapour line, negative where it points down. The amide bands cancel in a fourth difference. */
export function vapourHeight(spectrum: Spectrum): number {
  const heights = VAPOUR_LINES.map(([centre, strength]) => {
    const pair = (offset: number): number => level(spectrum, centre - offset, 1) + level(spectrum, centre + offset, 1);
    return (3 * pair(0) - 4 * pair(6) + pair(12)) / 6 / strength;
  });
  return heights.some(Number.isNaN) ? NaN : (median(heights) ?? NaN);
}

export const CARBON_DIOXIDE_REGION: Range = [2250, 2440];

export function carbonDioxideHeight(spectrum: Spectrum): number {
  return level(spectrum, 2360, 6) - (level(spectrum, 2265, 15) + level(spectrum, 2425, 15)) / 2;
}

export const ETHANOL_REGION: Range = [1020, 1115];

/** Sugars also absorb near 1046, so a second band must bear it out: 880 or, where that was not acquired, 1088. */
export function ethanolHeight(spectrum: Spectrum): number {
  const confirmation = 3.5 * prominence(spectrum, 880, 18);
  return Math.max(
    0,
    Math.min(
      prominence(spectrum, 1046, 20),
      Number.isNaN(confirmation) ? 4 * prominence(spectrum, 1088, 20) : confirmation,
    ),
  );
}

export const NEGATIVE_BAND_REGION: Range = [910, 1800];

/** How far the spectrum dips below the silent regions on both sides, so that a sloping baseline does not count. */
export function negativeBandDepth(spectrum: Spectrum): number {
  const depth = (below: number, region: Range, above: number): number =>
    Math.min(below, above) - Math.min(...profile(spectrum, region, Math.round((region[1] - region[0]) / 15)));
  const fingerprint = depth(Math.min(...profile(spectrum, [910, 970], 3)), [970, 1780], level(spectrum, 1790, 10));
  const stretches = depth(level(spectrum, 2650, 50), [2800, 3500], level(spectrum, 3900, 40));
  return Math.max(0, fingerprint, stretches || 0);
}

export function shiftFromBand(spectrum: Spectrum, reference: number, technique: Technique): number {
  const { search, foot } = BAND_SCALE[technique];
  return peakPosition(spectrum, reference, search, foot) - reference;
}

const HIGHEST_BLANK_RATIO = 100;

export function blankRatio(spectrum: Spectrum, blank: number, specimen: number, technique: Technique): number {
  const [ofBlank, ofSpecimen] = [blank, specimen].map((band) =>
    heightAboveValley(spectrum, band, BAND_SCALE[technique].valley),
  );
  return ofBlank / Math.max(ofSpecimen, ofBlank / HIGHEST_BLANK_RATIO, Number.MIN_VALUE);
}

/** Rounding also flattens a broad top, but then the readings beside it are only a few steps of the rounding lower. */
const LEAST_CLIPPED_STEPS = 30;
const LEAST_CLIPPED_SHARE: Record<Technique, number> = { ftir: 0.02, raman: 0 };
/** A flat line at least this high is a full detector, and a lower one is no signal. */
const LOWEST_CEILING: Record<Technique, number> = { ftir: 2, raman: 4095 };

/** The highest reading in a range, and how many points were clipped to it. */
export function saturation(spectrum: Spectrum, range: Range, technique: Technique): { top: number; points: number } {
  const readings = crop(spectrum, range).y;
  let [top, points] = [-Infinity, 0];
  for (let i = 0; i < readings.length; i++) {
    if (readings[i] > top) [top, points] = [readings[i], 1];
    else if (readings[i] === top) points++;
  }
  if (points < 2) return { top, points: 0 };
  const y = readings.filter((value) => !Number.isNaN(value));
  const lowest = (values: Iterable<number>): number => Array.from(values).reduce((a, b) => Math.min(a, b), Infinity);
  const rounding = lowest(pairs(y, (a, b) => Math.abs(a - b)).filter((step) => step > 0));
  const drop = top - lowest(y.subarray(Math.max(0, y.indexOf(top) - points), y.lastIndexOf(top) + points + 1));
  const isClipped = drop > LEAST_CLIPPED_STEPS * rounding && drop > LEAST_CLIPPED_SHARE[technique] * (top - lowest(y));
  return { top, points: isClipped || (points > y.length / 2 && top >= LOWEST_CEILING[technique]) ? points : 0 };
}
