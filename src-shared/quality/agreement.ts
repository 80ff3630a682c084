import { greatest, median, sum } from 'd3-array';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { fingerprintOf, profile, prominences, unitLength } from './band-shape.ts';
import type { Protocol } from './protocol.ts';

const PARTS = 80;
const REACH_IN_PARTS = 5;

/** The bands without their baseline or thickness: local prominences across the fingerprint region, of unit length. */
export function shapeOf(spectrum: Spectrum, { range }: Pick<Protocol, 'range'>): number[] {
  return unitLength(prominences(profile(spectrum, fingerprintOf(range), PARTS), REACH_IN_PARTS));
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
