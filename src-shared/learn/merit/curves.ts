import { range } from 'd3-array';

/** One class against the rest, calling positive every score at or above `threshold`. */
export interface OperatingPoint {
  threshold: number;
  /** Sensitivity: the ROC curve's y and the precision-recall curve's x. */
  recall: number;
  falsePositiveRate: number;
  precision: number;
}

export interface Ranking {
  /** Case numbers from the highest score to the lowest. */
  order: number[];
  scores: ArrayLike<number>;
  isPositive: boolean[];
}

export function rankCases(scores: ArrayLike<number>, isPositive: boolean[]): Ranking {
  return { order: range(scores.length).sort((a, b) => scores[b] - scores[a]), scores, isPositive };
}

/**
 * A point for each distinct score, from the strictest threshold to the most lenient; none unless both sides have a case.
 * `counts` says how often each case was drawn, so that a bootstrap sorts only once.
 */
export function operatingPoints({ order, scores, isPositive }: Ranking, counts?: ArrayLike<number>): OperatingPoint[] {
  const drawn = counts ? order.filter((i) => counts[i] > 0) : order;
  let positives = 0;
  let negatives = 0;
  const points: OperatingPoint[] = [];
  drawn.forEach((i, rank) => {
    if (isPositive[i]) positives += counts?.[i] ?? 1;
    else negatives += counts?.[i] ?? 1;
    if (rank + 1 < drawn.length && scores[drawn[rank + 1]] === scores[i]) return;
    const precision = positives / (positives + negatives);
    points.push({ threshold: scores[i], recall: positives, falsePositiveRate: negatives, precision });
  });
  if (positives === 0 || negatives === 0) return [];
  for (const point of points) {
    point.recall /= positives;
    point.falsePositiveRate /= negatives;
  }
  return points;
}

/** AUROC by trapezia, so that a tie counts half, and AUPRC as average precision. Both are NaN for an empty curve. */
export function areasUnder(points: OperatingPoint[]): { auroc: number; auprc: number } {
  if (points.length === 0) return { auroc: NaN, auprc: NaN };
  let auroc = 0;
  let auprc = 0;
  let last = { recall: 0, falsePositiveRate: 0 };
  for (const point of points) {
    auroc += ((point.falsePositiveRate - last.falsePositiveRate) * (point.recall + last.recall)) / 2;
    auprc += (point.recall - last.recall) * point.precision;
    last = point;
  }
  return { auroc, auprc };
}
