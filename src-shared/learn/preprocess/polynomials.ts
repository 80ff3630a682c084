/**
 * Polynomials of degree 0 to `degree`, orthonormal over the given points, each with a positive leading coefficient.
 * On an even grid they are the discrete Tchebichef polynomials. Each is x times the one before, orthogonalised twice
 * against all earlier ones (Arnoldi), which stays exact at orders where the three-term recurrence fails.
 */
export function orthonormalPolynomials(axis: Float64Array, degree: number): Float64Array[] {
  const points = axis.length;
  const centre = (axis[0] + axis[points - 1]) / 2;
  const basis = [new Float64Array(points).fill(1 / Math.sqrt(points))];
  while (basis.length <= degree) {
    const next = basis[basis.length - 1].map((value, i) => value * (axis[i] - centre));
    removeComponents(next, basis);
    removeComponents(next, basis);
    const length = Math.sqrt(dot(next, next));
    basis.push(next.map((value) => value / length));
  }
  return basis;
}

export function dot(a: Float64Array, b: Float64Array): number {
  let total = 0;
  for (let i = 0; i < a.length; i++) total += a[i] * b[i];
  return total;
}

export function addScaled(target: Float64Array, factor: number, source: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * source[i];
}

/** Subtracts from `y`, in place, its projection on an orthonormal basis. */
export function removeComponents(y: Float64Array, basis: readonly Float64Array[]): void {
  for (const vector of basis) addScaled(y, -dot(vector, y), vector);
}
