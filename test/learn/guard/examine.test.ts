import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { examineSample } from '../../../src-shared/learn/guard/examine.ts';
import { fitGauge, readMeters, usualStrengths } from '../../../src-shared/learn/guard/gauge.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { interpolate } from '../../../src-shared/spectrum/resample.ts';

const normal = randomNormal.source(seededRandom(1))();
const axis = Float64Array.from(range(800, 1200));
const pixels = axis.map(() => 0.02 * normal());

/** Broad bands that wander between patients, under a detector's fixed pattern, which is then the surest guide to the axis. */
function patient() {
  const bands = [880, 1000, 1120].map((centre) => [centre + 4 * normal(), 1 + 0.1 * normal()]);
  const height = (x) => bands.reduce((total, [at, size]) => total + size * Math.exp(-(((x - at) / 30) ** 2)), 0);
  return axis.map((x, i) => height(x) + pixels[i] + 0.002 * normal());
}

const gauge = fitGauge(axis, range(60).map(patient), 'raman');
const usual = usualStrengths(range(30).map(() => readMeters(gauge, patient())));

test.each([-4, -0.5, 0.5, 3])(
  'a shift of %d cm⁻¹ is found, even where the finest features no longer overlap',
  (shift) => {
    const moved = { x: axis.map((x) => x + shift), y: patient() };
    expect(examineSample(gauge, usual, [moved], [interpolate(moved, axis)]).shift).toBeCloseTo(shift, 0);
  },
);
