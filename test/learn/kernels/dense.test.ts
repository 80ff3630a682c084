import fc from 'fast-check';
import { expect, test } from 'vitest';
import { crossProducts, squaredDistances } from '../../../src-shared/learn/kernels/dense.ts';
import { residentMatrix } from '../../../src-shared/learn/kernels/resident-matrix.ts';
import { tridiagonalise } from '../../../src-shared/learn/kernels/tridiagonal.ts';
import { withScratch } from '../../../src-shared/learn/kernels/wasm.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { expectClose } from '../../support/steps.ts';

const random = seededRandom(1);
const matrix = (rows, columns, offset = 0) =>
  Array.from({ length: rows }, () => Float64Array.from({ length: columns }, () => offset + random()));
const pairwise = (a, b, term) => a.map((x) => b.map((y) => x.reduce((sum, value, i) => sum + term(value, y[i]), 0)));
const products = (a, b) => pairwise(a, b, (x, y) => x * y);
const size = fc.integer({ min: 1, max: 70 });

test('products agree with their definition whatever the shapes', () => {
  fc.assert(
    fc.property(size, size, size, (m, n, width) => {
      const [a, b, [weights]] = [matrix(m, width), matrix(n, width), matrix(1, m)];
      expectClose(crossProducts(a, b), products(a, b), 1e-14);
      expectClose(crossProducts(a), products(a, a), 1e-14);
      withScratch((scratch) => {
        const resident = residentMatrix(scratch, a);
        expectClose(resident.times(b[0]), products([b[0]], a)[0], 1e-14);
        expectClose(
          resident.transposeTimes(weights),
          a[0].map((_, j) => a.reduce((sum, row, i) => sum + weights[i] * row[j], 0)),
          1e-14,
        );
      });
    }),
    { numRuns: 25 },
  );
});

test('distances keep their digits on top of a large common signal', () => {
  const [a, b] = [matrix(5, 30, 1e6), matrix(7, 30, 1e6)];
  expectClose(
    squaredDistances(a, b),
    pairwise(a, b, (x, y) => (x - y) ** 2),
    1e-12,
  );
});

test('a scratch array survives the growth of the memory', () => {
  withScratch(({ f64 }) => {
    const early = f64(3).fill(7);
    f64(2_000_000);
    expect([...early]).toEqual([7, 7, 7]);
  });
});

test.each([30, 4])('the tridiagonal form of a Gram matrix of rank %i multiplies as the matrix does', (rank) => {
  const rows = matrix(12, rank);
  const [vector] = matrix(1, 12);
  const image = Float64Array.from(products([vector], products(rows, rows))[0]);
  const product = new Float64Array(12);
  withScratch((scratch) => {
    const reduced = tridiagonalise(scratch, crossProducts(rows));
    [vector, image].forEach(reduced.rotate);
    reduced.times(vector, product);
  });
  expectClose(product, image, 1e-13);
});
