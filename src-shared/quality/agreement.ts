import { greatest, median, sum } from 'd3-array';
import type { Range, Spectrum } from '../spectrum/spectrum.ts';
import { profile } from './band-shape.ts';
import type { Protocol } from './protocol.ts';

const FINGERPRINT: Range = [850, 1800];
const PARTS = 80;
const REACH_IN_PARTS = 5;

/** The bands without their baseline or thickness: local prominences across the fingerprint region, of unit length. */
export function shapeOf(spectrum: Spectrum, { range }: Pick<Protocol, 'range'>): number[] {
  const overlap: Range = [Math.max(range[0], FINGERPRINT[0]), Math.min(range[1], FINGERPRINT[1])];
  const parts = profile(spectrum, overlap[1] - overlap[0] >= 300 ? overlap : range, PARTS);
  const bands = parts
    .slice(REACH_IN_PARTS, -REACH_IN_PARTS)
    .map((top, i) => top - (parts[i] + parts[i + 2 * REACH_IN_PARTS]) / 2 || 0);
  const length = Math.hypot(...bands) || 1;
  return bands.map((band) => band / length);
}

/** In percent: 0 for one shape, 141 for unrelated ones. */
export function disagreement(first: number[], second: number[]): number {
  return 100 * Math.sqrt(sum(first, (value, i) => (value - second[i]) ** 2));
}

/**
 * How far each shape is from the most typical one, and whether it belongs to a majority around that one.
 * With no majority none does: of two that differ, either may be the wrong one.
 */
export function compareShapes(shapes: number[][], limit: number): { distance: number; agrees: boolean }[] {
  const distances = shapes.map((shape) => shapes.map((other) => disagreement(shape, other)));
  const support = (row: number[]): number => row.filter((distance) => distance <= limit).length;
  const typical = greatest(distances, (a, b) => support(a) - support(b) || sum(b) - sum(a)) ?? [];
  const hasMajority = support(typical) > shapes.length / 2;
  return typical.map((distance, i) => {
    const agrees = hasMajority && distance <= limit;
    if (distances[i] !== typical) return { distance, agrees };
    const others = typical.filter((other, j) => j !== i && (!hasMajority || other <= limit));
    return { distance: median(others) ?? 0, agrees };
  });
}
