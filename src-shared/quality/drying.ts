import { max } from 'd3-array';
import type { DryingState } from './evidence.ts';
import type { Protocol } from './protocol.ts';
import type { WaterReading } from './water.ts';

/** The share of one step's loss that the next step is taken to repeat lies between these. */
const FASTEST_TAIL = 2 / 3;
const SLOWEST_TAIL = 0.9;
/** A step that loses more of the drop's water than this is the fall, which says nothing about the tail's pace. */
const LARGEST_TAIL_STEP = 0.15;
/** Steps lengthen with the series, so that rapid scanning cannot make slow drying look steady. */
const STEPS_IN_SERIES = 8;
/** Drying has begun once the index is below this share of its highest value. */
const PLATEAU_SHARE = 0.85;

type WaterLimit = { limits: Pick<Protocol['limits'], 'maxWater'> };

export function dryThreshold({ limits }: WaterLimit): number {
  return limits.maxWater ?? 1;
}

/** Whether the last of these readings is of a film that has stopped losing water. */
export function isSteady(readings: WaterReading[], { drying }: Protocol): boolean {
  if (readings.length < 3) return false;
  const step = Math.max(1, Math.floor(readings.length / STEPS_IN_SERIES));
  const [earlier, previous, last] = [2, 1, 0].map((back) => readings[readings.length - 1 - back * step]);
  const wholeDrop = Math.max(max(readings, ({ water }) => water) ?? 0, last.film / 2);
  // Water is counted against the film, so that a film which only settles closer to the crystal loses none.
  const loss = (from: WaterReading, to: WaterReading): number =>
    (Math.abs(from.water / from.film - to.water / to.film) * last.film) / wholeDrop;
  const [before, latest] = [loss(earlier, previous), loss(previous, last)];
  const observed = before > LARGEST_TAIL_STEP ? SLOWEST_TAIL : latest / before || 0;
  const ratio = Math.min(SLOWEST_TAIL, Math.max(FASTEST_TAIL, observed));
  const stillToLeave = (latest * ratio) / (1 - ratio);
  const tolerance = drying.steadyPercent / 100;
  return stillToLeave <= tolerance && Math.abs(last.film - previous.film) <= tolerance * last.film;
}

/** Dry means low and steady: a fresh drop is steady too. A dry film then stays dry unless its water index climbs. */
export function dryingStates(readings: WaterReading[], protocol: Protocol): DryingState[] {
  const threshold = dryThreshold(protocol);
  let highest = 0;
  let indexWhenDry = -Infinity;
  return readings.map(({ index }, i) => {
    highest = Math.max(highest, index);
    if (index > threshold) return index > PLATEAU_SHARE * highest ? 'wet' : 'drying';
    if (index <= indexWhenDry + protocol.drying.steadyPercent / 200) return 'dry';
    if (!isSteady(readings.slice(0, i + 1), protocol)) return 'drying';
    indexWhenDry = Math.max(indexWhenDry, index);
    return 'dry';
  });
}

/** Whether this reading is of a fresh drop, given the driest reading since the last one. */
export function isReturnToWet(index: number, driest: number, protocol: WaterLimit): boolean {
  return index > dryThreshold(protocol) && index > 1.5 * driest + 0.3;
}
