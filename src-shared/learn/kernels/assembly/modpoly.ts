import { combineRows, rowProducts } from './products';

/** One round of ModPoly: `next` gets the coefficients, on an orthonormal basis, of min(y, the present baseline). */
export function modpolyRound(
  basis: usize,
  terms: usize,
  stride: usize,
  y: usize,
  coefficients: usize,
  work: usize,
  next: usize,
): void {
  combineRows(basis, terms, stride, stride, coefficients, work);
  for (let k: usize = 0; k < stride; k += 16) v128.store(work + k, f64x2.pmin(v128.load(work + k), v128.load(y + k)));
  rowProducts(basis, terms, stride, stride, work, next);
}
