import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { addScaled, dot } from '../kernels/dense.ts';
import { defineFilterStep } from './filter-step.ts';
import { orthonormalPolynomials } from './polynomials.ts';

const TOLERANCE = 1e-3;
const MOST_ROUNDS = 250;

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
    const basis = orthonormalPolynomials(axis, degree);
    const clipped = new Float64Array(axis.length);
    const baseline = new Float64Array(axis.length);
    const coefficients = new Float64Array(basis.length);
    return (y) => {
      clipped.set(y);
      coefficients.fill(0);
      for (let round = 0; round <= MOST_ROUNDS; round++) {
        // The basis is orthonormal, so the baseline's size and change can be read from its coefficients.
        const size = dot(coefficients, coefficients);
        let change = 0;
        baseline.fill(0);
        for (let k = 0; k < basis.length; k++) {
          const coefficient = dot(basis[k], clipped);
          change += (coefficient - coefficients[k]) ** 2;
          coefficients[k] = coefficient;
          addScaled(baseline, coefficient, basis[k]);
        }
        if (change < TOLERANCE ** 2 * size) break;
        for (let i = 0; i < y.length; i++) clipped[i] = y[i] < baseline[i] ? y[i] : baseline[i];
      }
      const result = y.slice();
      addScaled(result, -1, baseline);
      return result;
    };
  },
});
