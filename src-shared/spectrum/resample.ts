import { range as steps } from 'd3-array';
import { Refusal } from '../refusal.ts';
import type { Range, Spectrum } from './spectrum.ts';

/** Instruments end on odd numbers and pad their last row, so an end may fall short by this many steps. */
const END_SLACK_STEPS = 1.5;
/** Nearer than this share of a step, two x values differ by their rounding alone. */
const SAME_POINT = 0.002;
/** A step this many times its neighbours is a region that was cut out. */
const GAP_STEPS = 8;

/** The range that a spectrum can answer for. */
export function coverage({ x }: Pick<Spectrum, 'x'>): Range {
  const last = x.length - 1;
  const inner = Math.min(4, last);
  const lowStep = Math.max(x[1] - x[0], (x[inner] - x[0]) / inner);
  const highStep = Math.max(x[last] - x[last - 1], (x[last] - x[last - inner]) / inner);
  return [x[0] - END_SLACK_STEPS * lowStep, x[last] + END_SLACK_STEPS * highStep];
}

export function covers(spectrum: Pick<Spectrum, 'x'>, [low, high]: Range): boolean {
  const [first, last] = coverage(spectrum);
  return first <= low && last >= high;
}

/** In cm-1: the shift that screening can be relied on to take back. */
export const MOST_ALIGNED = 6;

/** A calibration that has moved takes the ends of the axis with it. Whether that is why an end falls short, screening decides. */
export function coversOnceAligned(spectrum: Pick<Spectrum, 'x'>, [low, high]: Range): boolean {
  const [first, last] = coverage(spectrum);
  return last - first >= high - low && first <= low + MOST_ALIGNED && last >= high - MOST_ALIGNED;
}

/** Continued to both ends of the range by reflection, which keeps its slope and noise. */
export function continuedTo({ x, y }: Spectrum, [low, high]: Range): Spectrum {
  const last = x.length - 1;
  const lacking = (gap: number, step: number): number => Math.min(last, Math.max(0, Math.round(gap / step)));
  const below = steps(lacking(x[0] - low, x[1] - x[0]), 0, -1);
  const above = steps(1, 1 + lacking(high - x[last], x[last] - x[last - 1]));
  const continued = (values: Float64Array): Float64Array =>
    Float64Array.from([
      ...below.map((i) => 2 * values[0] - values[i]),
      ...values,
      ...above.map((i) => 2 * values[last] - values[last - i]),
    ]);
  return { x: continued(x), y: continued(y) };
}

function isGap(x: Float64Array, left: number): boolean {
  const before = left > 0 ? x[left] - x[left - 1] : 0;
  const after = left + 2 < x.length ? x[left + 2] - x[left + 1] : 0;
  return x.length > 2 && x[left + 1] - x[left] > GAP_STEPS * Math.max(before, after);
}

/** Linear interpolation between point `left` and the next. Beyond them it repeats them; across a missing region it is NaN. */
export function valueBetween({ x, y }: Spectrum, left: number, position: number): number {
  const share = (position - x[left]) / (x[left + 1] - x[left]);
  if (share < SAME_POINT) return y[left];
  if (share > 1 - SAME_POINT) return y[left + 1];
  return isGap(x, left) ? NaN : y[left] + share * (y[left + 1] - y[left]);
}

/** The spectrum at each position of a rising axis. */
export function interpolate(spectrum: Spectrum, axis: ArrayLike<number>): Float64Array {
  const { x } = spectrum;
  const values = new Float64Array(axis.length);
  let left = 0;
  for (let i = 0; i < axis.length; i++) {
    const position = axis[i];
    while (left < x.length - 2 && x[left + 1] <= position) left++;
    values[i] = valueBetween(spectrum, left, position);
  }
  return values;
}

const span = (x: ArrayLike<number>): string => `${Math.round(x[0])} to ${Math.round(x[x.length - 1])} cm-1`;

/** The spectrum on another rising axis. An end that `isEnough` lets fall short is repeated; no blanked region is bridged. */
export function resample(spectrum: Spectrum, axis: ArrayLike<number>, isEnough = covers): Float64Array {
  if (!isEnough(spectrum, [axis[0], axis[axis.length - 1]])) {
    throw new Refusal(`The spectrum runs from ${span(spectrum.x)} and does not cover the range needed, ${span(axis)}.`);
  }
  const values = interpolate(spectrum, axis);
  for (let i = 0; i < values.length; i++) {
    if (Number.isNaN(values[i])) {
      throw new Refusal(
        `The spectrum is blanked at ${Math.round(axis[i])} cm-1, inside the range needed, ${span(axis)}.`,
      );
    }
  }
  return values;
}
