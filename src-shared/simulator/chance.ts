import { randomNormal } from 'd3-random';
import { seededRandom } from '../random.ts';

export interface Chance {
  between: (low: number, high: number) => number;
  /** Standard normal. */
  normal: () => number;
  sign: () => number;
  seed: () => number;
}

export function chanceFrom(seed: number): Chance {
  const random = seededRandom(seed);
  return {
    between: (low, high) => low + (high - low) * random(),
    normal: randomNormal.source(random)(),
    sign: () => (random() < 0.5 ? -1 : 1),
    seed: () => Math.floor(random() * 2 ** 31),
  };
}
