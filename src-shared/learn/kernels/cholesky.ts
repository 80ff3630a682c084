import { zeros, type Matrix } from '../rows.ts';
import { addScaled, columnProducts, crossProducts } from './dense.ts';
import { padded, withScratch } from './wasm.ts';

/** Only the lower triangle is read, so the rows may stop at the diagonal. */
type Symmetric = readonly ArrayLike<number>[];

function factorise(symmetric: Symmetric, ridge: number, invert: boolean): Matrix {
  return withScratch(({ kernels, f64 }) => {
    const count = symmetric.length;
    const size = padded(count);
    const [source, lower] = [f64(size * size), f64(size * size)];
    symmetric.forEach((row, i) => source.set(row, i * size));
    kernels.factorise(source.byteOffset, size, ridge, lower.byteOffset, f64(size).byteOffset);
    if (invert) kernels.invertLower(lower.byteOffset, size, source.fill(0).byteOffset);
    const result = zeros(count, count);
    result.forEach((row, i) => row.set((invert ? source : lower).subarray(i * size, i * size + i + 1)));
    return result;
  });
}

/** Lower triangular L with L Lᵀ = symmetric + ridge I. The ridge must be above zero. */
export function cholesky(symmetric: Symmetric, ridge: number): Matrix {
  return factorise(symmetric, ridge, false);
}

/** L⁻¹, so that solving for many vectors is one product. */
export function inverseCholesky(symmetric: Symmetric, ridge: number): Matrix {
  return factorise(symmetric, ridge, true);
}

/** (L Lᵀ)⁻¹ b for each row b. */
export function solveCholesky(lower: Matrix, sides: Matrix): Matrix {
  const solutions = sides.map((side) => side.slice());
  for (const solution of solutions) {
    lower.forEach((row, i) => {
      for (let j = 0; j < i; j++) solution[i] -= row[j] * solution[j];
      solution[i] /= row[i];
    });
    for (let i = lower.length - 1; i >= 0; i--) {
      const row = lower[i];
      const value = (solution[i] /= row[i]);
      for (let j = 0; j < i; j++) solution[j] -= value * row[j];
    }
  }
  return solutions;
}

/** Solves (RᵀR + ridge I) x = b for each row b, for any ridge, through whichever of RᵀR and R Rᵀ is the smaller. */
export function ridgeSolver(residuals: Matrix): (ridge: number, sides: Matrix) => Matrix {
  if (residuals[0].length <= residuals.length) {
    const scatter = columnProducts(residuals);
    return (ridge, sides) => solveCholesky(cholesky(scatter, ridge), sides);
  }
  const gram = crossProducts(residuals);
  return (ridge, sides) =>
    solveCholesky(cholesky(gram, ridge), crossProducts(sides, residuals)).map((weights, index) => {
      const solution = sides[index].slice();
      weights.forEach((weight, row) => addScaled(solution, -weight, residuals[row]));
      return solution.map((value) => value / ridge);
    });
}
