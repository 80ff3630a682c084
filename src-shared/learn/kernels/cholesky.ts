import { zeros, type Matrix } from '../rows.ts';
import { addScaled, crossProducts, dot, transpose } from './dense.ts';

/** Lower triangular L with L Lᵀ = symmetric + ridge I. */
export function cholesky(symmetric: Matrix, ridge: number): Matrix {
  const lower = zeros(symmetric.length, symmetric.length);
  lower.forEach((row, i) => {
    substitute(lower, symmetric[i], row, i);
    // Rounding can take a pivot below the ridge, which in exact arithmetic is its least value.
    row[i] = Math.sqrt(Math.max(symmetric[i][i] + ridge - dot(row, row), ridge));
  });
  return lower;
}

function substitute(lower: Matrix, side: ArrayLike<number>, solution: Float64Array, count: number): void {
  for (let i = 0; i < count; i++) {
    const row = lower[i];
    let rest = side[i];
    for (let j = 0; j < i; j++) rest -= row[j] * solution[j];
    solution[i] = rest / row[i];
  }
}

/** L⁻¹ b for each row b. */
export function solveLower(lower: Matrix, sides: Matrix): Matrix {
  const solutions = zeros(sides.length, lower.length);
  sides.forEach((side, index) => substitute(lower, side, solutions[index], lower.length));
  return solutions;
}

/** (L Lᵀ)⁻¹ b for each row b. */
export function solveCholesky(lower: Matrix, sides: Matrix): Matrix {
  const solutions = solveLower(lower, sides);
  for (const solution of solutions) {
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
    const scatter = crossProducts(transpose(residuals));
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
