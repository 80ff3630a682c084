import { maxIndex, mean, minIndex, range, sum } from 'd3-array';
import { cubicAt } from '../learn/disturbances/move-bands.ts';
import { around, crop } from '../quality/band-shape.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';

/** Position and full width at half height in cm-1, and the height above its feet. */
export interface BandShape {
  position: number;
  width: number;
  height: number;
}

/** All in cm-1. */
const FINE_STEP = 0.25;
export const FOOT = 26;

/** The band whose top lies within `search` of `centre`, placed by the centroid of its upper half. Null if there is none. */
export function findBand(spectrum: Spectrum, centre: number, search: number): BandShape | null {
  const near = crop(spectrum, around(centre, search));
  const highest = maxIndex(near.y);
  if (highest < 0) return null;
  const steps = Math.round(FOOT / FINE_STEP);
  const positions = range(-steps, steps + 1).map((step) => near.x[highest] + step * FINE_STEP);
  // Straight lines would make a band's place depend on where the pixels fall.
  const curve = positions.map((position) => cubicAt(spectrum.x, spectrum.y, position));
  const foot = (from: number): { place: number; level: number } => {
    const side = curve.slice(from, from + steps);
    const lowest = minIndex(side);
    return { place: from + lowest, level: mean(side.slice(Math.max(0, lowest - 4), lowest + 5)) ?? NaN };
  };
  const [left, right] = [foot(0), foot(steps + 1)];
  const slope = (right.level - left.level) / (right.place - left.place);
  const above = curve.map((value, i) => value - left.level - slope * (i - left.place));

  let top = steps;
  while (above[top + 1] > above[top]) top++;
  while (above[top - 1] > above[top]) top--;
  const half = above[top] / 2;
  let [from, to] = [top, top];
  while (above[from] > half) from--;
  while (above[to] > half) to++;
  if (!(half > 0 && above[from] <= half && above[to] <= half)) return null;

  const upper = range(from + 1, to);
  const position = sum(upper, (i) => positions[i] * (above[i] - half)) / sum(upper, (i) => above[i] - half);
  const beyond = (outer: number, inner: number): number => (above[inner] - half) / (above[inner] - above[outer]);
  const width = FINE_STEP * (to - from - 2 + beyond(from, from + 1) + beyond(to, to - 1));
  return Math.abs(position - centre) <= search ? { position, width, height: above[top] } : null;
}
