import type { Spectrum } from './spectrum.ts';

/** About the width of a band in a solid or a liquid, in cm-1. Curvature over less is mostly noise. */
const BAND_WIDTH = 24;

/**
 * The skew of the curvature. The tip of a band bends more sharply than the gap between two, so this is above zero where
 * bands point up and below zero where they point down, whatever the baseline. NaN for a straight line.
 */
export function bandSharpness({ x, y }: Spectrum): number {
  const reach = Math.max(1, Math.round((BAND_WIDTH * (x.length - 1)) / (x[x.length - 1] - x[0])));
  let [squares, cubes, count] = [0, 0, 0];
  for (let i = reach; i < y.length - reach; i++) {
    const bulge = 2 * y[i] - y[i - reach] - y[i + reach];
    if (Number.isNaN(bulge)) continue;
    squares += bulge * bulge;
    cubes += bulge * bulge * bulge;
    count++;
  }
  return cubes / count / (squares / count) ** 1.5;
}
