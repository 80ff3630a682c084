import { bisectLeft } from 'd3-array';
import type { Acquisition } from './acquisition.ts';
import { roundingError } from './same-values.ts';
import type { Range } from './spectrum.ts';

/** Inside what every serum and saliva protocol acquires, infrared or Raman, so that a cropped copy still has them. */
const WINDOWS: Range[] = [
  [905, 1295],
  [905, 1105],
  [1095, 1295],
  [965, 1085],
  [1110, 1230],
];
const ANYTHING = 1e30;
const FEWEST_POINTS = 8;
/** Dropping points moves a feature by its own noise at most; two intervals together span over three times that. */
const NOISE_WIDTHS = 1.5;
/** Linear interpolation blunts a curve by at most an eighth of its second difference. */
const BLUNTING = 1 / 8;

/** The spectrum's weighted sum over a window, with the most by which rounding or resampling could have moved it. */
function feature({ spectrum: { x, y }, stored }: Acquisition, [low, high]: Range): Range | null {
  const [start, end] = [bisectLeft(x, low), bisectLeft(x, high)];
  if (start < 2 || end > x.length - 2 || end - start < FEWEST_POINTS) return null;
  let [sum, weights, level, squares, rounding, curvature, noise] = [0, 0, 0, 0, 0, 0, 0];
  for (let i = start; i < end; i++) {
    // Odd about the window's middle, so an offset cancels, and smooth to its ends, so the grid hardly matters.
    const position = (2 * (x[i] - low)) / (high - low) - 1;
    const weight = (position * (1 - position * position) ** 2 * (x[i + 1] - x[i - 1])) / (high - low);
    sum += weight * y[i];
    weights += weight;
    level += y[i];
    squares += weight * weight;
    rounding += Math.abs(weight) * roundingError(stored, i);
    curvature += weight * (y[i - 1] - 2 * y[i] + y[i + 1]);
    noise += (y[i - 2] - 4 * y[i - 1] + 6 * y[i] - 4 * y[i + 1] + y[i + 2]) ** 2 / 70;
  }
  const points = end - start;
  const centre = sum - (weights * level) / points;
  const reach = rounding + BLUNTING * Math.abs(curvature) + NOISE_WIDTHS * Math.sqrt((squares * noise) / points);
  return Math.abs(centre) + reach < ANYTHING ? [centre - reach, centre + reach] : null;
}

/** The same layout of windows, stretched over a spectrum that lies elsewhere, as near-infrared does. */
function ownWindows(x: Float64Array): Range[] {
  const grain = 10 ** Math.floor(Math.log10((x[x.length - 1] - x[0]) / 5));
  const [first, last] = [
    (Math.ceil(x[0] / grain - 0.37) + 1) * grain,
    (Math.floor(x[x.length - 1] / grain + 0.37) - 1) * grain,
  ];
  const [low, high] = WINDOWS[0];
  const place = (position: number): number => first + ((position - low) / (high - low)) * (last - first);
  return WINDOWS.map(([from, to]) => [place(from), place(to)]);
}

/**
 * Five intervals, as low, high, low, high..., for an R*Tree. Exports of one acquisition overlap in all five, and so do
 * resampled, cropped and offset copies; different specimens seldom do. A window that is missing overlaps everything.
 */
export function fingerprint(acquisition: Acquisition): number[] {
  let features = WINDOWS.map((window) => feature(acquisition, window));
  if (!features.some(Boolean))
    features = ownWindows(acquisition.spectrum.x).map((window) => feature(acquisition, window));
  return features.flatMap((interval) => interval ?? [-ANYTHING, ANYTHING]);
}

export function fingerprintsOverlap(a: number[], b: number[]): boolean {
  for (let i = 0; i < a.length; i += 2) if (a[i] > b[i + 1] || b[i] > a[i + 1]) return false;
  return true;
}
