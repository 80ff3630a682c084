import { cumsum, range } from 'd3-array';
import { absoluteDistances, crossProducts, dot, squaredDistances } from '../kernels/dense.ts';
import type { RowFilter } from '../preprocess/axis.ts';
import { UnusableSpectrum } from '../preprocess/filter-step.ts';
import { meanOf, rescaled } from '../preprocess/normalise.ts';
import { argmax, zeros, type Matrix } from '../rows.ts';
import { gaussianDerivative } from './gaussian-derivative.ts';

/** Each spectrum is put into the measure's own form once, and then compared with many. */
export interface Measure {
  /** `sigma` is the width, in units of the axis, of the smoothing behind a derivative. */
  form(axis: Float64Array, sigma: number): RowFilter;
  /** From each row of `a` to each row of `b`. */
  between(a: Matrix, b: Matrix): Matrix;
  /** From 0 to 1, for the entropy ordering. */
  similarity(dissimilarity: number): number;
}

type Between = Measure['between'];

function pairwise(compare: (x: Float64Array, y: Float64Array) => number): Between {
  return (a, b) => {
    const result = zeros(a.length, b.length);
    for (let i = 0; i < a.length; i++) {
      for (let j = 0; j < (a === b ? i : b.length); j++) {
        result[i][j] = compare(a[i], b[j]);
        if (a === b) result[j][i] = result[i][j];
      }
    }
    return result;
  };
}

function mapped(between: Between, convert: (value: number) => number): Between {
  return (a, b) => between(a, b).map((row) => row.map(convert));
}

const minkowski5 = pairwise((x, y) => {
  let total = 0;
  for (let i = 0; i < x.length; i++) {
    const gap = Math.abs(x[i] - y[i]);
    total += gap * gap * (gap * gap) * gap;
  }
  return total ** (1 / 5);
});

const largestGap = pairwise((x, y) => {
  let largest = 0;
  for (let i = 0; i < x.length; i++) if (Math.abs(x[i] - y[i]) > largest) largest = Math.abs(x[i] - y[i]);
  return largest;
});

const brayCurtis = pairwise((x, y) => {
  let gaps = 0;
  let sums = 0;
  for (let i = 0; i < x.length; i++) {
    gaps += Math.abs(x[i] - y[i]);
    sums += Math.abs(x[i] + y[i]);
  }
  return gaps / Math.max(sums, Number.EPSILON * gaps, Number.MIN_VALUE);
});

const chiSquared = pairwise((x, y) => {
  let total = 0;
  for (let i = 0; i < x.length; i++) total += (x[i] - y[i]) ** 2 / (x[i] + y[i] + 1e-10);
  return total;
});

const euclidean = mapped(squaredDistances, Math.sqrt);
const oneLessCosine = mapped(crossProducts, (cosine) => 1 - Math.max(-1, Math.min(1, cosine)));

function dividedBy(y: Float64Array, size: number): Float64Array {
  if (size > 0) return rescaled(y, 0, size);
  throw new UnusableSpectrum('has no shape that this dissimilarity measure can compare');
}

const unchanged: RowFilter = (y) => y;
const unitLength: RowFilter = (y) => dividedBy(y, Math.sqrt(dot(y, y)));
const standardised: RowFilter = (y) => unitLength(rescaled(y, meanOf(y), 1));
const nonNegative: RowFilter = (y) =>
  rescaled(
    y,
    y.reduce((lowest, value) => Math.min(lowest, value), 0),
    1,
  );

const runningShare: RowFilter = (y) => {
  const running = cumsum(nonNegative(y));
  return dividedBy(running, running[running.length - 1]);
};

/** Tied values share their mean rank. */
const ranks: RowFilter = (y) => {
  const order = range(y.length).sort((a, b) => y[a] - y[b]);
  const result = new Float64Array(y.length);
  for (let start = 0, end = 1; start < y.length; start = end++) {
    while (end < y.length && y[order[end]] === y[order[start]]) end++;
    for (let at = start; at < end; at++) result[order[at]] = (start + end - 1) / 2;
  }
  return result;
};

/** A curve that only falls has no positive slope to divide by, and takes its steepest fall instead. */
const peakOfOne: RowFilter = (slopes) => {
  const highest = slopes[argmax(slopes)];
  return dividedBy(slopes, highest > 0 ? highest : -slopes.reduce((a, b) => Math.min(a, b)));
};

const plain =
  (filter: RowFilter): Measure['form'] =>
  () =>
    filter;

const ofDerivative =
  (reach: number, then: RowFilter): Measure['form'] =>
  (axis, sigma) => {
    const derivative = gaussianDerivative(axis, sigma, reach);
    return (y) => then(derivative(y));
  };

const distance = (form: Measure['form'], between: Between): Measure => ({
  form,
  between,
  similarity: (d) => 1 / (1 + d),
});
const correlation = (form: Measure['form']): Measure => ({
  form,
  between: oneLessCosine,
  similarity: (d) => 1 - d / 2,
});

export const MEASURES = {
  euclidean: distance(plain(unchanged), euclidean),
  manhattan: distance(plain(unchanged), absoluteDistances),
  minkowski: distance(plain(unchanged), minkowski5),
  shape: distance(ofDerivative(4, unchanged), absoluteDistances),
  dshape: distance(ofDerivative(3, peakOfOne), absoluteDistances),
  correlation: correlation(plain(standardised)),
  spearman: correlation(plain((y) => standardised(ranks(y)))),
  cosine: distance(plain(unitLength), oneLessCosine),
  'spectral-angle': distance(
    plain(unitLength),
    mapped(oneLessCosine, (d) => Math.acos(1 - d)),
  ),
  'kolmogorov-smirnov': distance(plain(runningShare), largestGap),
  'bray-curtis': distance(plain(unchanged), brayCurtis),
  'chi-squared': distance(plain(nonNegative), chiSquared),
  'derivative-correlation': correlation(ofDerivative(4, standardised)),
  'earth-mover': distance(plain(runningShare), absoluteDistances),
} satisfies Record<string, Measure>;

export type MeasureName = keyof typeof MEASURES;
export const MEASURE_NAMES = Object.keys(MEASURES) as MeasureName[];
