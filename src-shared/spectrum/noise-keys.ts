import { greatest, range } from 'd3-array';
import { isClear } from '../quality/noise.ts';
import { noiseAt, noiseLag } from './shared-noise.ts';
import type { Spectrum } from './spectrum.ts';

// Baseline correction and rescaling move every band, and so the fingerprint, but leave the pattern of the noise. That
// pattern is hashed in short stretches, so that a copy shares at least one key with its source, wherever the baseline
// had corners or the copy was cropped.

export interface NoiseKeys {
  /** The few that go into the index. */
  kept: number[];
  /** All that the index is asked for, since another account of the scan may have kept any of them. */
  sought: number[];
}

const KEPT = 4;
const SAMPLES = 32;
/** In lags. Neighbouring differences are nearly each other's negative, and would add little. */
const STRIDE = 2;
const SPAN = (SAMPLES + 6) * STRIDE;
/** Stretches start at fixed wavenumbers, away from the round ones on which points lie. */
const ANCHOR = 0.37;
/** The sixth difference against the second: 12.4 for white noise, about 1 for smoothed. A stretch near the limit is sought in both ways. */
const WHITE = { surely: 5, from: 4, perhaps: 3 };
const STEPS_AN_OCTAVE = 8;
const MOST_FLAT_SAMPLES = 3;

/** `margin` is the relative change of the noise that would give another key. */
interface Key {
  value: number;
  margin: number;
}

const noise = new Float64Array(SAMPLES);

/** Fills `noise`, and answers its mean size: NaN where the stretch is flat or blanked. */
function sampleNoise(y: Float64Array, start: number, stride: number, lag: number): number {
  let sum = 0;
  let flat = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const value = noiseAt(y, start + sample * stride, lag);
    noise[sample] = value;
    sum += Math.abs(value);
    if (value === 0) flat++;
  }
  return flat > MOST_FLAT_SAMPLES ? NaN : sum / SAMPLES;
}

function meanCurvature(y: Float64Array, start: number, lag: number): number {
  let sum = 0;
  for (let sample = 0, i = start + 3 * lag; sample < SAMPLES; sample++, i += STRIDE * lag) {
    sum += Math.abs(y[i - lag] - 2 * y[i] + y[i + lag]);
  }
  return sum / SAMPLES;
}

function keyOfSigns(size: number): Key {
  let value = 0;
  let least = Infinity;
  for (let i = 0; i < SAMPLES; i++) {
    value = (value << 1) | (noise[i] > 0 ? 1 : 0);
    least = Math.min(least, Math.abs(noise[i]));
  }
  return { value, margin: least / size };
}

/** Where software has smoothed the noise away, like specimens share signs, and only the sizes tell scans apart. */
function keyOfSizes(size: number): Key {
  let { value, margin } = keyOfSigns(size);
  for (let i = 0; i < SAMPLES; i += 4) {
    const ratio = (noise[i] ** 2 + noise[i + 1] ** 2) / (noise[i + 2] ** 2 + noise[i + 3] ** 2);
    const level = (STEPS_AN_OCTAVE * Math.log2(ratio)) / 2;
    const step = Math.round(level);
    value = Math.imul(value ^ (value >>> 15), 0x2c1b3c6d) + step;
    margin = Math.min(margin, (0.5 - Math.abs(level - step)) / STEPS_AN_OCTAVE);
  }
  return { value, margin };
}

/** The stretch's own key comes first. None where it is flat or blanked. */
function keysOfStretch(x: Float64Array, y: Float64Array, start: number, lag: number): Key[] {
  const stride = STRIDE * lag;
  const keys: Key[] = [];
  // The air's lines are as sharp as noise, and every scan has the same.
  const size = isClear(x[start]) && isClear(x[start + SPAN * lag]) ? sampleNoise(y, start, stride, lag) : 0;
  const whiteness = size && size / meanCurvature(y, start, lag);
  if (whiteness >= WHITE.perhaps) keys.push(keyOfSigns(size));
  // Little is left of smoothed noise from one point to the next, and rounding would blur its sizes.
  const widerSize = whiteness <= WHITE.surely ? sampleNoise(y, start, stride, stride) : NaN;
  if (widerSize > 0) keys[whiteness > WHITE.from ? 'push' : 'unshift'](keyOfSizes(widerSize));
  return keys;
}

/** Whole numbers below 2^48. Stored keys are never worked out again, so a change here loses their copies. */
export function noiseKeys({ x, y }: Spectrum): NoiseKeys {
  const lag = noiseLag(x);
  const width = 2 ** Math.round(Math.log2((SAMPLES * lag * (x[x.length - 1] - x[0])) / (x.length - 1)));
  const stretches: Key[][] = [];
  const sought: number[] = [];
  for (let start = 1, last = Math.floor(x[0] / width - ANCHOR); start + SPAN * lag < x.length; start++) {
    if (x[start] < (last + 1 + ANCHOR) * width) continue;
    last = Math.floor(x[start] / width - ANCHOR);
    const keys = keysOfStretch(x, y, start, lag);
    for (const key of keys) sought.push((key.value = (last & 0xffff) * 2 ** 32 + (key.value >>> 0)));
    if (keys.length > 0) stretches.push(keys);
  }
  const startOf = (part: number): number => Math.floor((part * stretches.length) / KEPT);
  const steadiestIn = (part: number): number[] => {
    const keys = greatest(stretches.slice(startOf(part), startOf(part + 1)), ([own]) => own.margin || 0);
    return keys ? [keys[0].value] : [];
  };
  return { kept: range(KEPT).flatMap(steadiestIn), sought };
}
