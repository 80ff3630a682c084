import { max, median, pairs, range } from 'd3-array';
import { dryThreshold } from './drying.ts';
import type { DryingForecast } from './evidence.ts';
import type { Protocol } from './protocol.ts';
import type { WaterReading } from './water.ts';

const USUAL_SECONDS_TO_DRY = 900;
const USUAL_SECONDS_BETWEEN_SCANS = 120;
/** Times closer than this are those of files copied together. */
const SHORTEST_SCAN_SECONDS = 0.1;
/** The share of the water left when steadiness can usually be shown. */
const LEFT_WHEN_CALLED = 0.004;
const CURVE_POINTS = 12;

const logit = (share: number): number => Math.log(share / (1 - share));
const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/** On the plateau only habit can tell; in the fall, its slope; in the tail, how fast the losses shrink. */
function scansToDry(readings: WaterReading[], dryIndex: number, usualScans: number): number {
  const count = readings.length;
  const excess = readings.map(({ water, film }) => water - dryIndex * film);
  const whole = Math.max(max(excess) ?? 0, Number.MIN_VALUE);
  const [earlier, previous, left] = [3, 2, 1].map((back) => excess[Math.max(0, count - back)] / whole);
  if (readings.every(({ index }) => index < 3 * dryIndex) && count < 3) return 3 - count;
  if (left > 0.9) return Math.max(usualScans - count, 1.2 * count);
  if (left > 0.15) {
    const pace = logit(Math.min(previous, 0.97)) - logit(left);
    return clamp((logit(left) - logit(LEFT_WHEN_CALLED)) / Math.max(pace, 0.01), 2, 1.5 * count);
  }
  const ratio = clamp((previous - left) / (earlier - previous) || 0, 0.25, 0.85);
  const toLeave = Math.max(LEFT_WHEN_CALLED, ((previous - left) * ratio) / (1 - ratio));
  return clamp(Math.log(LEFT_WHEN_CALLED / toLeave) / Math.log(ratio), 1, count);
}

/** `earlier` is how an earlier replicate of the same sample dried: the best guess for this one. */
export function forecastDrying(
  series: { time: number; water: WaterReading }[],
  protocol: Protocol,
  earlier: { scans: number; index: number } | null,
): DryingForecast {
  const threshold = dryThreshold(protocol);
  const last = series[series.length - 1];
  const usualInterval = protocol.secondsBetweenScans ?? USUAL_SECONDS_BETWEEN_SCANS;
  if (series.length < 2) return { threshold, secondsToDry: null, curve: [] };
  const observed = median(pairs(series, (a, b) => (b.time - a.time) / 1000)) ?? 0;
  const interval = observed >= SHORTEST_SCAN_SECONDS ? observed : usualInterval;
  const dryIndex = Math.min(earlier?.index ?? threshold / 3, last.water.index);
  const readings = series.map(({ water }) => water);
  const scans = scansToDry(readings, dryIndex, earlier?.scans ?? USUAL_SECONDS_TO_DRY / usualInterval);
  const secondsToDry = scans * interval;
  const start = logit(clamp(last.water.index / (max(readings, ({ index }) => index) || 1), 0.05, 0.97));
  const share = (progress: number): number => 1 / (1 + Math.exp(-start - progress * (logit(LEFT_WHEN_CALLED) - start)));
  const curve = range(CURVE_POINTS + 1).map((point) => ({
    time: last.time + (1000 * secondsToDry * point) / CURVE_POINTS,
    waterIndex: dryIndex + ((last.water.index - dryIndex) * share(point / CURVE_POINTS)) / share(0),
  }));
  return { threshold, secondsToDry, curve };
}
