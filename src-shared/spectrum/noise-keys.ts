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

function keyOfSigns(noise: Float64Array): Key {
  let [value, least, sum] = [0, Infinity, 0];
  for (let i = 0; i < SAMPLES; i++) {
    value = (value << 1) | Number(noise[i] > 0);
    least = Math.min(least, Math.abs(noise[i]));
    sum += Math.abs(noise[i]);
  }
  return { value, margin: (least * SAMPLES) / sum };
}

/** Where software has smoothed the noise away, like specimens share signs, and only the sizes tell scans apart. */
function keyOfSizes(noise: Float64Array): Key {
  let { value, margin } = keyOfSigns(noise);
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
function keysOfStretch({ x, y }: Spectrum, start: number, lag: number, noise: Float64Array): Key[] {
  let [sixth, second, flat] = [0, 0, 0];
  for (let sample = 0; sample < SAMPLES; sample++) {
    const i = start + sample * STRIDE * lag;
    noise[sample] = noiseAt(y, i, lag);
    sixth += Math.abs(noise[sample]);
    second += Math.abs(y[i + 2 * lag] - 2 * y[i + 3 * lag] + y[i + 4 * lag]);
    if (noise[sample] === 0) flat++;
  }
  if (flat > MOST_FLAT_SAMPLES || !(second > 0)) return [];
  // The air's lines are as sharp as noise, and every scan has the same.
  const whiteness = isClear(x[start]) && isClear(x[start + SPAN * lag]) ? sixth / second : 0;
  const bySigns = (): Key => keyOfSigns(noise);
  // Little is left of smoothed noise from point to point, and rounding would blur its sizes.
  const bySizes = (): Key =>
    keyOfSizes(noise.map((_, sample) => noiseAt(y, start + sample * STRIDE * lag, STRIDE * lag)));
  const [own, other] = whiteness > WHITE.from ? [bySigns, bySizes] : [bySizes, bySigns];
  const isPlain = whiteness > WHITE.surely || whiteness < WHITE.perhaps;
  return (isPlain ? [own] : [own, other]).map((keyOf) => keyOf());
}

/** Whole numbers below 2^48. Stored keys are never worked out again, so a change here loses their copies. */
export function noiseKeys({ x, y }: Spectrum): NoiseKeys {
  const lag = noiseLag(x);
  const width = 2 ** Math.round(Math.log2((SAMPLES * lag * (x[x.length - 1] - x[0])) / (x.length - 1)));
  const noise = new Float64Array(SAMPLES);
  const stretches: Key[][] = [];
  const placeOf = (point: number): number => Math.floor(x[point] / width - ANCHOR);
  for (let start = 1; start + SPAN * lag < x.length; start++) {
    const place = placeOf(start);
    if (place === placeOf(start - 1)) continue;
    const keys = keysOfStretch({ x, y }, start, lag, noise);
    for (const key of keys) key.value = (place & 0xffff) * 2 ** 32 + (key.value >>> 0);
    if (keys.length > 0) stretches.push(keys);
  }
  const startOf = (part: number): number => Math.floor((part * stretches.length) / KEPT);
  const steadiestIn = (part: number): number[] => {
    const keys = greatest(stretches.slice(startOf(part), startOf(part + 1)), ([own]) => own.margin || 0);
    return keys ? [keys[0].value] : [];
  };
  return { kept: range(KEPT).flatMap(steadiestIn), sought: stretches.flat().map(({ value }) => value) };
}
