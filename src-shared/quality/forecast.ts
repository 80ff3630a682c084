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
const TAIL_SHARE_OF_ELAPSED = 0.125;
const USUAL_DRY_INDEX = 0.35;
const CURVE_POINTS = 12;

const logit = (share: number): number => Math.log(share / (1 - share));
const clamp = (value: number, low: number, high: number): number => Math.min(high, Math.max(low, value));

/**
 * On the plateau only habit can tell. Beyond it, the odds of water to film fall by a constant factor with each scan,
 * at a pace that scales with the time the drop has taken so far, until the tail shows its own.
 */
function scansToDry(readings: WaterReading[], dryIndex: number, usualScans: number): number {
  const count = readings.length;
  const excess = readings.map(({ water, film }) => water - dryIndex * film);
  const whole = Math.max(max(excess) ?? 0, Number.MIN_VALUE);
  const [earlier, previous, left] = [3, 2, 1].map((back) => excess[Math.max(0, count - back)] / whole);
  if (readings[0].index < 2 * dryIndex) return 1;
  if (left > 0.9) return Math.max(usualScans - count, count);
  const usualPace = 1 / (TAIL_SHARE_OF_ELAPSED * count);
  if (previous > 0.3) return 0.5 + Math.max(0.5, (logit(Math.max(left, 0.01)) - logit(LEFT_WHEN_CALLED)) / usualPace);
  // The losses do not depend on the guess at the dry film's index.
  const ownPace = earlier < 0.3 ? Math.log((earlier - previous) / (previous - left)) : NaN;
  const pace = clamp(ownPace || usualPace, usualPace / 2, 2 * usualPace);
  const toLeave = Math.max(LEFT_WHEN_CALLED, (previous - left) / Math.expm1(pace));
  return Math.max(1, 0.5 + Math.log(toLeave / LEFT_WHEN_CALLED) / pace);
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
  const dryIndex = Math.min(earlier?.index ?? USUAL_DRY_INDEX, last.water.index);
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
