import type { Chance } from './chance.ts';

/** The volume of solids in serum, against that of its water. */
const SOLIDS = 0.087;
const USUAL_EVAPORATION_SECONDS = 420;

/**
 * The share of the probed layer that is water, against time. The drop evaporates at a steady rate, which changes its
 * make-up little at first (the plateau) and then quickly (the fall). Once it gels, water must diffuse out (the tail),
 * and a little that is bound to protein leaves more slowly still.
 */
export function evaporation(speed: number, concentration: number, chance: Chance): (seconds: number) => number {
  const duration = USUAL_EVAPORATION_SECONDS / speed;
  const atGelling = chance.between(0.1, 0.18);
  const gelTime = (1 - atGelling) * duration;
  const tail = atGelling * duration * chance.between(0.7, 1.2);
  const bound = chance.between(0, 0.02);
  return (seconds) => {
    const age = (seconds - gelTime) / tail;
    const water =
      age < 0 ? 1 - seconds / duration : atGelling * ((1 - bound) * Math.exp(-age) + bound * Math.exp(-age / 2.5));
    return water / (water + SOLIDS * concentration);
  };
}
