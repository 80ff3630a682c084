import { sum } from 'd3-array';
import { eachRowOfPairs } from '../kernels/dense.ts';
import { withScratch } from '../kernels/wasm.ts';
import type { Matrix } from '../rows.ts';
import {
  eachAlone,
  evidenceOf,
  INTERCEPT,
  triangleOf,
  type Triangle,
  type Update,
  type Variances,
} from './evidence.ts';
import { intervalsOf, SHARPNESSES, type Kernel } from './kernel.ts';

/** Stopping early is itself a guard against fitting the relevances to noise. */
const ROUNDS = { even: 3, relevance: 9, bend: 8 };

/** A band seldom ends with its interval, so each also hears this much of its neighbours' usage. */
const NEIGHBOURS = 0.3;

/** In degrees of freedom: an interval that is used much less than this follows the others. */
const HESITATION = 0.2;

/** Taken from the log likelihood of a member with relevances, which raise it a little even on pure noise. */
const PRICE_OF_RELEVANCE = 6;

const START = { scale: 10, noise: 0.01, bend: [1, 0.3, 0.03] };

/** One Gaussian process on one view. */
export interface Member extends Kernel {
  /** The variance of a sample's own error, and of the error that a patient's samples share. */
  noise: number;
  patientNoise: number;
  coefficients: Float64Array;
  offset: number;
  surprise: number;
}

function gramOf(points: Matrix): Triangle {
  const triangle = new Float64Array((points.length * (points.length + 1)) / 2);
  eachRowOfPairs('crossProducts', points, points, (products, i) => {
    for (let j = 0, at = (i * (i + 1)) / 2; j <= i; j++) triangle[at + j] = products[j];
  });
  return triangle;
}

/** The first `count` scales move with `update`, and any others each alone. */
function amongFirst(count: number, update: Update): Update {
  return (usage) => {
    const factors = eachAlone(usage);
    factors.set(update({ used: usage.used.subarray(0, count), expected: usage.expected.subarray(0, count) }));
    return factors;
  };
}

const together: Update = ({ used, expected }) =>
  eachAlone({ used: used.slice().fill(sum(used)), expected: expected.slice().fill(sum(expected)) });

const byInterval: Update = (usage) => {
  const [overall] = together(usage);
  const pooled = (values: Float64Array, prior: number): Float64Array =>
    values.map((value, k) => value + NEIGHBOURS * ((k > 0 ? values[k - 1] : 0) + (values.at(k + 1) ?? 0)) + prior);
  return eachAlone({ used: pooled(usage.used, HESITATION * overall), expected: pooled(usage.expected, HESITATION) });
};

/** Two members for one view's points: one that treats all intervals alike, and one that has learnt which matter. */
export function tuneMembers(points: Matrix, targets: Float64Array, patients: Int32Array): Member[] {
  const size = points.length;
  const intervals = intervalsOf(points[0].length).map(([start, end]) =>
    gramOf(points.map((y) => y.subarray(start, end))),
  );
  // Without this, a kernel would get credit for recognising a patient from their other samples.
  const samePatient =
    new Set(patients).size < size ? [triangleOf(size, (i, j) => Number(patients[i] === patients[j]))] : [];
  return withScratch((scratch) => {
    const linear = evidenceOf(scratch, [...intervals, ...samePatient], targets);
    const start = Float64Array.from([...intervals.map(() => START.scale), ...samePatient.map(() => START.noise)]);
    const even = linear.refine(
      { scales: start, noise: START.noise },
      ROUNDS.even,
      amongFirst(intervals.length, together),
    );
    const relevant = linear.refine(even, ROUNDS.relevance, amongFirst(intervals.length, byInterval));

    const gram = linear.combine(start.map((_, k) => Number(k < intervals.length)));
    const entry = (i: number, j: number): number => gram[(i * (i + 1)) / 2 + j];
    const radials = SHARPNESSES.map((gamma) =>
      triangleOf(size, (i, j) => Math.exp(-gamma * (entry(i, i) + entry(j, j) - 2 * entry(i, j)))),
    );
    const bent = (found: Variances, price: number): Member => {
      const relevance = found.scales.subarray(0, intervals.length);
      const straight = linear.combine(found.scales.slice().fill(0, intervals.length));
      const kernels = [
        straight,
        ...radials.map((radial) => radial.map((near, at) => near * straight[at])),
        ...samePatient,
      ];
      const whole = evidenceOf(scratch, kernels, targets);
      const scales = Float64Array.from([...START.bend, ...found.scales.subarray(intervals.length)]);
      const solution = whole.solve(whole.refine({ scales, noise: found.noise }, ROUNDS.bend, eachAlone));
      return {
        relevance: [...relevance],
        scales: [...solution.scales.subarray(0, START.bend.length)],
        noise: solution.noise,
        patientNoise: solution.scales.at(START.bend.length) ?? 0,
        coefficients: solution.coefficients,
        offset: INTERCEPT * sum(solution.coefficients),
        surprise: solution.surprise + price,
      };
    };
    return [bent(even, 0), bent(relevant, PRICE_OF_RELEVANCE)];
  });
}
