import { addScaled, dot } from '../kernels/dense.ts';
import type { Matrix } from '../rows.ts';

/**
 * Polynomials of degree 0 to `degree`, orthonormal over the given points, each with a positive leading coefficient.
 * On an even grid they are the discrete Tchebichef polynomials. Each is x times the one before, orthogonalised twice
 * against all earlier ones (Arnoldi), which stays exact at orders where the three-term recurrence fails.
 */
export function orthonormalPolynomials(axis: Float64Array, degree: number): Float64Array[] {
  const points = axis.length;
  const centre = (axis[0] + axis[points - 1]) / 2;
  const basis = [new Float64Array(points).fill(1 / Math.sqrt(points))];
  for (let order = 0; order < Math.min(degree, points - 1); order++) {
    extendBasis(
      basis,
      basis[basis.length - 1].map((value, i) => value * (axis[i] - centre)),
    );
  }
  return basis;
}

/** Extends an orthonormal basis by whatever `vector` adds to it, which may be nothing. */
export function extendBasis(basis: Matrix, vector: Float64Array): void {
  const rest = vector.slice();
  removeComponents(rest, basis);
  removeComponents(rest, basis);
  const length = Math.sqrt(dot(rest, rest));
  if (length > 1e-10 * Math.sqrt(dot(vector, vector))) basis.push(rest.map((value) => value / length));
}

/** Subtracts from `y`, in place, its projection on an orthonormal basis. */
export function removeComponents(y: Float64Array, basis: readonly Float64Array[]): void {
  for (const vector of basis) addScaled(y, -dot(vector, y), vector);
}
