import { bisectLeft, bisectRight } from 'd3-array';
import { covers, interpolate } from '../spectrum/resample.ts';
import type { Range, Spectrum } from '../spectrum/spectrum.ts';

// Everything here is in cm-1, not in points, so that a limit means the same on any grid.
// A region that the spectrum lacks, or has blanked, gives NaN.

export function around(centre: number, halfWidth: number): Range {
  return [centre - halfWidth, centre + halfWidth];
}

export function within([low, high]: Range, outer: Range): boolean {
  return outer[0] <= low && high <= outer[1];
}

export function extentOf({ x }: Pick<Spectrum, 'x'>): Range {
  return [x[0], x[x.length - 1]];
}

export function meanStep({ x }: Pick<Spectrum, 'x'>): number {
  return (x[x.length - 1] - x[0]) / (x.length - 1);
}

export function crop({ x, y }: Spectrum, [low, high]: Range): Spectrum {
  const from = bisectLeft(x, low);
  const to = bisectRight(x, high);
  return { x: x.subarray(from, to), y: y.subarray(from, to) };
}

/** The mean reading around a wavenumber. */
export function level(spectrum: Spectrum, centre: number, halfWidth: number): number {
  if (!covers(spectrum, around(centre, halfWidth))) return NaN;
  const { x, y } = spectrum;
  const from = bisectLeft(x, centre - halfWidth);
  const to = bisectRight(x, centre + halfWidth);
  if (to - from < 2) {
    const near = [Math.max(0, from - 3), from + 3];
    return interpolate({ x: x.subarray(...near), y: y.subarray(...near) }, [centre])[0];
  }
  let total = 0;
  for (let i = from; i < to; i++) total += y[i];
  return total / (to - from);
}

/** Mean readings over equal parts of a range. */
export function profile(spectrum: Spectrum, [low, high]: Range, parts: number): number[] {
  const width = (high - low) / parts;
  return Array.from({ length: parts }, (_, part) => level(spectrum, low + (part + 0.5) * width, width / 2));
}

/** Height above the line between two points, `reach` away on either side. */
export function prominence(spectrum: Spectrum, centre: number, reach: number): number {
  const smoothing = reach / 6;
  const sides = level(spectrum, centre - reach, smoothing) + level(spectrum, centre + reach, smoothing);
  return level(spectrum, centre, smoothing) - sides / 2;
}

/** Height above the lowest ground within `reach`: for a band whose neighbours would spoil its prominence. */
export function heightAboveValley(spectrum: Spectrum, centre: number, reach: number): number {
  const parts = profile(spectrum, around(centre, reach), 11);
  return Math.max(...parts.slice(3, 8)) - Math.min(...parts);
}

/** Where the most prominent band within `search` of `centre` lies. */
export function peakPosition(spectrum: Spectrum, centre: number, search: number, reach: number): number {
  let best = { position: NaN, height: -Infinity };
  for (let position = centre - search; position <= centre + search; position += 0.5) {
    const height = prominence(spectrum, position, reach);
    if (Number.isNaN(height)) return NaN;
    if (height > best.height) best = { position, height };
  }
  return best.position;
}

/** How far each part of a profile stands above the two that lie `reach` parts away. A blanked part stands level. */
export function prominences(parts: number[], reach: number): number[] {
  return parts.slice(reach, -reach).map((top, i) => top - (parts[i] + parts[i + 2 * reach]) / 2 || 0);
}

export function unitLength(values: number[]): number[] {
  const length = Math.hypot(...values) || 1;
  return values.map((value) => value / length);
}

/** The part of a range in which specimens differ most; the whole of it, if it holds too little of that. */
export function fingerprintOf(range: Range): Range {
  const overlap: Range = [Math.max(range[0], 850), Math.min(range[1], 1800)];
  return overlap[1] - overlap[0] >= 300 ? overlap : range;
}
