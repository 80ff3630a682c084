import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { addScaled, dot } from '../kernels/dense.ts';
import { padded, withScratch } from '../kernels/wasm.ts';
import type { Matrix } from '../rows.ts';
import type { RowFilter } from './axis.ts';
import { defineFilterStep } from './filter-step.ts';
import { orthonormalPolynomials } from './polynomials.ts';

const TOLERANCE = 1e-3;
const MOST_ROUNDS = 250;

function modpolyFilter(basis: Matrix): RowFilter {
  const [terms, points] = [padded(basis.length), padded(basis[0].length)];
  return (y) =>
    withScratch(({ kernels, f64 }) => {
      const [table, spectrum, work] = [terms * points, points, points].map(f64);
      basis.forEach((polynomial, k) => table.set(polynomial, k * points));
      spectrum.set(y);
      const [at, stride] = [table.byteOffset, 8 * points];
      let [now, before] = [f64(terms), f64(terms)];
      kernels.rowProducts(at, terms, stride, stride, spectrum.byteOffset, now.byteOffset);
      for (let round = 0; round < MOST_ROUNDS; round++) {
        [now, before] = [before, now];
        kernels.modpolyRound(
          at,
          terms,
          stride,
          spectrum.byteOffset,
          before.byteOffset,
          work.byteOffset,
          now.byteOffset,
        );
        // The basis is orthonormal, so the baseline's size and movement can be read from its coefficients.
        let moved = 0;
        for (let k = 0; k < terms; k++) moved += (now[k] - before[k]) ** 2;
        if (moved < TOLERANCE ** 2 * dot(before, before)) break;
      }
      kernels.combineRows(at, terms, stride, stride, now.byteOffset, work.byteOffset);
      const result = y.slice();
      addScaled(result, -1, work);
      return result;
    });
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
