import { median, range } from 'd3-array';
import { expect, test } from 'vitest';
import { bayesianSearch } from '../../../src-shared/learn/tuning/bayesian.ts';
import { greyWolf } from '../../../src-shared/learn/tuning/grey-wolf.ts';
import { gridPoints, randomPoint, searchPoints } from '../../../src-shared/learn/tuning/search.ts';
import { seededRandom } from '../../../src-shared/random.ts';

const box = [4, 4];
const bowl = ([x, y]) => (x - 3) ** 2 + (y + 2) ** 2;
const medianMiss = (search) => median(range(15), (seed) => Math.sqrt(bowl(search(seededRandom(seed)).at(-1))));

test('ten wolves find an off-centre optimum in thirty iterations', () => {
  expect(medianMiss((random) => greyWolf(bowl, box, 10, 30, random))).toBeLessThan(0.05);
});

test('abandoning hopeless wolves does not change the hunt', () => {
  const abandoning = (point, ceiling) => (bowl(point) > ceiling ? Infinity : bowl(point));
  expect(greyWolf(abandoning, box, 10, 30, seededRandom(1))).toEqual(greyWolf(bowl, box, 10, 30, seededRandom(1)));
});

test('wolves stay in the box when the optimum lies outside it', () => {
  expect(greyWolf(bowl, [1, 1], 10, 30, seededRandom(1)).at(-1)).toEqual([1, -1]);
});

test('Bayesian optimisation comes at least twice as near as random search with the same evaluations', () => {
  const byChance = medianMiss((random) =>
    searchPoints(
      bowl,
      range(30).map(() => randomPoint(box, random)),
    ),
  );
  expect(medianMiss((random) => bayesianSearch(bowl, box, 30, random))).toBeLessThan(byChance / 2);
});

test('grid search returns the best point of the grid', () => {
  expect(searchPoints(bowl, gridPoints(box, 9)).at(-1)).toEqual([3, -2]);
});
