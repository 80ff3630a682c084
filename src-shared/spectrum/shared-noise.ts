import type { Acquisition } from './acquisition.ts';
import type { Spectrum } from './spectrum.ts';
import { interpolate } from './resample.ts';

export function hasSimilarShape(a: Spectrum, b: Spectrum): boolean {
  return a.x[0] < b.x[b.x.length - 1] && b.x[0] < a.x[a.x.length - 1];
}

export function sharesNoise(a: Acquisition, b: Acquisition): boolean {
  const isCopy = (source: Acquisition, copy: Acquisition): boolean =>
    interpolate(source.spectrum, copy.spectrum.x).every((value, i) => Math.abs(value - copy.spectrum.y[i]) < 1e-6);
  return isCopy(a, b) || isCopy(b, a);
}
