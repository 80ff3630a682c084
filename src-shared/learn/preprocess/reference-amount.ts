import { max, sum } from 'd3-array';
import { indicesWhere } from '../rows.ts';
import { bySegment, usualStep } from './axis.ts';
import { savitzkyGolayFilter } from './savitzky-golay-filter.ts';

const FEWEST_POINTS = 5;
/** Weaker curvature than this share of the strongest is mostly the reference's noise, which would shrink the amount. */
const CLEAR_SHARE = 0.15;

function weightedMedian(values: number[], weights: number[]): number {
  let left = sum(weights) / 2;
  const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
  return values[order.find((i) => (left -= weights[i]) <= 0) ?? order[0]];
}

/**
 * How many times a spectrum holds the reference: the least absolute deviations fit of their second derivatives, taken
 * over `width` cm-1. A baseline has no curvature, and the sample's own bands are outliers to the fit until they overlie
 * half of the reference's. Null if the reference has no band among the points that `isUsed` allows.
 */
export function amountFitter(
  axis: Float64Array,
  reference: Float64Array,
  width: number,
  isUsed: (x: number) => boolean = () => true,
): ((y: Float64Array) => number) | null {
  const curvature = bySegment(axis, (x) => {
    const window = Math.max(FEWEST_POINTS, 2 * Math.round(width / usualStep(x) / 2) + 1);
    if (x.length < window) return (y) => new Float64Array(y.length);
    return savitzkyGolayFilter(x, { window, degree: 2, derivative: 2 });
  });
  const bands = curvature(reference).map((value, i) => (isUsed(axis[i]) ? value : 0));
  const strongest = max(bands, Math.abs) ?? 0;
  if (strongest * width ** 2 <= 1e-9 * (max(reference, Math.abs) ?? 0)) return null;
  const points = indicesWhere(axis.length, (i) => Math.abs(bands[i]) >= CLEAR_SHARE * strongest);
  const weights = points.map((i) => Math.abs(bands[i]));
  return (y) => {
    const own = curvature(y);
    return weightedMedian(
      points.map((i) => own[i] / bands[i]),
      weights,
    );
  };
}
