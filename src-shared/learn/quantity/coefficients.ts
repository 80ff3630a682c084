import { deviation, mean, range } from 'd3-array';
import type { Diagnostics } from '../diagnostics.ts';
import { scoreEach } from '../guard/scoring.ts';
import type { Pipeline } from '../pipeline.ts';

const MOST_POINTS = 1000;
/** Of the spectrum's spread: too small to be taken for a cosmic spike. */
const NUDGE = 1e-6;

/**
 * How much the value rises for one unit more at each wavenumber, about the cohort's mean spectrum. For a linear recipe
 * these are its regression coefficients, steps included. On a long axis, neighbouring points share their mean.
 */
export function coefficientsOf(
  pipeline: Pipeline,
  axis: Float64Array,
  typical: Float64Array,
): Diagnostics['coefficients'] {
  const width = Math.ceil(axis.length / MOST_POINTS);
  const groups = range(0, axis.length, width).map((start) => range(start, Math.min(axis.length, start + width)));
  const step = NUDGE * (deviation(typical) || 1);
  const nudged = groups.map((points) => {
    const spectrum = typical.slice();
    for (const point of points) spectrum[point] += step;
    return [spectrum];
  });
  const [plain, ...moved] = scoreEach(pipeline, axis, [[typical], ...nudged]);
  return {
    x: groups.map((points) => mean(points, (point) => axis[point]) ?? 0),
    y: moved.map((scores, at) => (scores && plain ? (scores[0] - plain[0]) / (step * groups[at].length) : 0)),
  };
}
