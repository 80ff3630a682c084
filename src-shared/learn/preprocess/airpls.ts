import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { bySegment, type RowFilter } from './axis.ts';
import { defineFilterStep, positions, spacingSetting } from './filter-step.ts';

const TOLERANCE = 1e-3;
const ANCHORED_SHARE = 0.1;
const ANCHOR_WEIGHT = 0.05;

const settings = z.object({
  lambda: z.number().min(1).max(1e12).default(1e6).meta({ title: 'Stiffness (λ)' }),
  iterations: z.int().min(1).max(50).default(50).meta({ title: 'Most reweightings' }),
  ends: z.enum(['free', 'anchored']).default('free').meta({
    title: 'Ends',
    description: '"free" as in pybaselines; "anchored" as in the author\'s MATLAB code, which holds the outer tenths.',
  }),
  spacing: spacingSetting,
});

/** The main diagonal and the two above it of λDᵀD. D takes second divided differences, in units of the mean step. */
function roughnessPenalty(x: Float64Array, lambda: number): Float64Array[] {
  const points = x.length;
  const bands = [0, 1, 2].map(() => new Float64Array(points));
  const step = (x[points - 1] - x[0]) / (points - 1);
  for (let i = 0; i + 2 < points; i++) {
    const left = (x[i + 1] - x[i]) / step;
    const right = (x[i + 2] - x[i + 1]) / step;
    const width = (left + right) / 2;
    const row = [1 / left, -1 / left - 1 / right, 1 / right];
    for (let a = 0; a < 3; a++) for (let b = a; b < 3; b++) bands[b - a][i + a] += (lambda * row[a] * row[b]) / width;
  }
  return bands;
}

/** Solves (diag(w) + penalty) z = w∘y by a banded LDLᵀ factorisation, and writes y - z. */
function smoothingResiduals([main, first, second]: Float64Array[]): (
  y: Float64Array,
  w: Float64Array,
  residuals: Float64Array,
) => void {
  const points = main.length;
  const [near, far, scaled] = [0, 1, 2].map(() => new Float64Array(points));
  return (y, w, residuals) => {
    // What the two rows above take from this row's pivot, coupling and right-hand side, and from the next row's.
    let pivotLoss = 0,
      nextPivotLoss = 0,
      couplingLoss = 0,
      sideLoss = 0,
      nextSideLoss = 0;
    for (let i = 0; i < points; i++) {
      const inverse = 1 / (main[i] + w[i] - pivotLoss);
      const coupling = first[i] - couplingLoss;
      const reach = second[i];
      const side = (w[i] * y[i] - sideLoss) * inverse;
      pivotLoss = nextPivotLoss + coupling * coupling * inverse;
      nextPivotLoss = reach * reach * inverse;
      couplingLoss = coupling * reach * inverse;
      sideLoss = nextSideLoss + coupling * side;
      nextSideLoss = reach * side;
      near[i] = coupling * inverse;
      far[i] = reach * inverse;
      scaled[i] = side;
    }
    for (let i = points - 1, next = 0, afterNext = 0; i >= 0; i--) {
      const baseline = scaled[i] - far[i] * afterNext - near[i] * next;
      afterNext = next;
      next = baseline;
      residuals[i] = y[i] - baseline;
    }
  };
}

function airplsFilter(x: Float64Array, { lambda, iterations, ends }: z.infer<typeof settings>): RowFilter {
  const points = x.length;
  if (points < 3) throw new Refusal('airPLS needs at least 3 points in each range.');
  const solve = smoothingResiduals(roughnessPenalty(x, lambda));
  const weights = new Float64Array(points);
  const bandWeights = new Float64Array(points);
  if (ends === 'anchored') {
    bandWeights.fill(ANCHOR_WEIGHT, 0, Math.ceil(points * ANCHORED_SHARE));
    bandWeights.fill(ANCHOR_WEIGHT, Math.floor(points - points * ANCHORED_SHARE) - 1);
  }
  return (y) => {
    const residuals = new Float64Array(points);
    let size = 0;
    for (let i = 0; i < points; i++) size += Math.abs(y[i]);
    weights.fill(1);
    for (let round = 1; ; round++) {
      solve(y, weights, residuals);
      let deficit = 0;
      let below = 0;
      for (let i = 0; i < points; i++) {
        if (residuals[i] >= 0) continue;
        deficit -= residuals[i];
        below++;
      }
      if (round > iterations || below < 2 || deficit < TOLERANCE * size) return residuals;
      const rate = -round / deficit;
      for (let i = 0; i < points; i++) weights[i] = residuals[i] < 0 ? Math.exp(rate * residuals[i]) : bandWeights[i];
    }
  };
}

/** Zhang, Chen and Liang (2010), with the absolute value that their equation 9 lacks. */
export const airplsStep = defineFilterStep({
  type: 'airpls',
  title: 'airPLS baseline',
  description: 'Subtracts a stiff curve that is reweighted until it follows only the points under it.',
  settings,
  prepare: (axis, chosen) => bySegment(axis, (x) => airplsFilter(positions(x, chosen.spacing), chosen)),
});
