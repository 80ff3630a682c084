import { readFileSync } from 'node:fs';
import { interpolate } from '../../src-shared/spectrum/resample.ts';
import { sharedPath } from '../support/shared-data.ts';

export function readReference(name) {
  const lines = readFileSync(sharedPath('reference-spectra', `${name}.csv`), 'utf8')
    .trim()
    .split('\n')
    .slice(1);
  const [x, y] = [0, 1].map((column) => Float64Array.from(lines, (line) => Number(line.split(',')[column])));
  return { x, y };
}

/** Absorbance for one unpolarised bounce on diamond at 45 degrees, by Fresnel's equations. */
export function atrSpectrum(name, x) {
  const [n, k] = ['n', 'k'].map((constant) => interpolate(readReference(`${name}-${constant}`), x));
  const along = 2.4 * Math.SQRT1_2;
  return x.map((_, i) => {
    const [real, imaginary] = [n[i] ** 2 - k[i] ** 2 - along ** 2, 2 * n[i] * k[i]];
    const size = Math.hypot(real, imaginary);
    const [a, b] = [Math.sqrt((size + real) / 2), Math.sqrt((size - real) / 2)];
    const perpendicular = ((along - a) ** 2 + b ** 2) / ((along + a) ** 2 + b ** 2);
    // At 45 degrees the parallel reflectance is the square of the perpendicular (Abeles).
    return -Math.log10((perpendicular + perpendicular ** 2) / 2);
  });
}
