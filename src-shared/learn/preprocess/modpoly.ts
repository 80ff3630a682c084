import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { addScaled, dot, transpose } from '../kernels/dense.ts';
import type { Matrix } from '../rows.ts';
import type { RowFilter } from './axis.ts';
import { defineFilterStep } from './filter-step.ts';
import { orthonormalPolynomials } from './polynomials.ts';

const TOLERANCE = 1e-3;
const MOST_ROUNDS = 250;

/**
 * Each round refits the coefficients c to min(y, baseline), which is c ← free + clipped c, where `free` sums over the
 * points under the baseline and `clipped` over those above it. Few points change sides in a round, so a point is looked
 * at again only when the baseline has moved far enough to have reached it.
 */
function modpolyFilter(basis: Matrix): RowFilter {
  const terms = basis.length;
  const atPoint = transpose(basis);
  const reach = Float64Array.from(atPoint, (q) => Math.sqrt(dot(q, q)));
  const safeUntil = new Float64Array(atPoint.length);
  const isAbove = new Uint8Array(atPoint.length);
  return (y) => {
    const free = Float64Array.from(basis, (polynomial) => dot(polynomial, y));
    const clipped = new Float64Array(terms * terms);
    let coefficients = free.slice();
    let next = free.slice();
    let travelled = 0;
    safeUntil.fill(0);
    isAbove.fill(0);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      for (let i = 0; i < y.length; i++) {
        if (safeUntil[i] > travelled) continue;
        const q = atPoint[i];
        let gap = y[i];
        for (let k = 0; k < terms; k++) gap -= q[k] * coefficients[k];
        safeUntil[i] = travelled + Math.abs(gap) / reach[i];
        const change = Number(gap > 0) - isAbove[i];
        if (change === 0) continue;
        isAbove[i] += change;
        for (let k = 0; k < terms; k++) {
          free[k] -= change * q[k] * y[i];
          for (let l = 0; l < terms; l++) clipped[k * terms + l] += change * q[k] * q[l];
        }
      }
      // The basis is orthonormal, so the baseline's size and movement can be read from its coefficients.
      let moved = 0;
      let size = 0;
      for (let k = 0; k < terms; k++) {
        next[k] = free[k];
        for (let l = 0; l < terms; l++) next[k] += clipped[k * terms + l] * coefficients[l];
        moved += (next[k] - coefficients[k]) ** 2;
        size += coefficients[k] ** 2;
      }
      [coefficients, next] = [next, coefficients];
      if (moved < TOLERANCE ** 2 * size) break;
      travelled += Math.sqrt(moved);
    }
    const result = y.slice();
    basis.forEach((polynomial, k) => addScaled(result, -coefficients[k], polynomial));
    return result;
  };
}

/** Lieber and Mahadevan-Jansen (2003), clipping the original spectrum in each round; stops as pybaselines does. */
export const modpolyStep = defineFilterStep({
  type: 'modpoly',
  title: 'Modified polynomial baseline',
  description: 'Subtracts a polynomial that is refitted until it lies under the bands.',
  settings: z.object({ degree: z.int().min(1).max(12).default(5).meta({ title: 'Degree' }) }),
  prepare(axis, { degree }) {
    if (axis.length <= degree + 1) {
      throw new Refusal(`A baseline of degree ${degree} needs more than the ${axis.length} points in the range.`);
    }
    return modpolyFilter(orthonormalPolynomials(axis, degree));
  },
});
