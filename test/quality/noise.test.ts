import { randomNormal } from 'd3-random';
import { expect, test } from 'vitest';
import { noiseOf } from '../../src-shared/quality/noise.ts';
import { seededRandom } from '../../src-shared/random.ts';

const x = Float64Array.from({ length: 500 }, (_, i) => 800 + 2 * i);

test.each([
  ['whole', () => false],
  ['blanked wherever it is clear of vapour', (position) => position < 1300],
])('white noise of 0.001 is measured as such in a spectrum that is %s', (_, isBlanked) => {
  const noise = randomNormal.source(seededRandom(1))(0, 0.001);
  const y = x.map((position) => (isBlanked(position) ? NaN : Math.sin(position / 50) + noise()));
  expect(noiseOf({ x, y }, 'ftir') / 0.001).toBeCloseTo(1, 0.4);
});
