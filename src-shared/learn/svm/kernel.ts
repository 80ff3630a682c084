import { z } from 'zod';
import { centred, crossProducts, dot, eachRowOfPairs, squaredDistances } from '../kernels/dense.ts';
import { padded, type Scratch } from '../kernels/wasm.ts';
import type { Matrix } from '../rows.ts';

export const KERNELS = ['rbf', 'linear', 'polynomial', 'sigmoid'] as const;

/** As in LIBSVM, where `offset` is coef0. */
export const kernelSchema = z.object({
  type: z.enum(KERNELS),
  gamma: z.number().positive(),
  degree: z.int().min(1),
  offset: z.number(),
});

export type Kernel = z.infer<typeof kernelSchema>;

/** What a kernel is a function of: squared distances for the RBF, dot products for the others. */
export function pairValues(
  type: Kernel['type'],
  a: readonly ArrayLike<number>[],
  b: readonly ArrayLike<number>[],
): Matrix {
  return type === 'rbf' ? squaredDistances(a, b) : crossProducts(a, b);
}

export function kernelFunction({ type, gamma, degree, offset }: Kernel): (pairValue: number) => number {
  switch (type) {
    case 'rbf':
      return (distance) => Math.expm1(-gamma * distance);
    case 'linear':
      return (product) => product;
    case 'polynomial':
      return (product) => (gamma * product + offset) ** degree;
    case 'sigmoid':
      return (product) => Math.tanh(gamma * product + offset);
  }
}

/** The pair values of all rows, padded to a square for the solver. One table serves every setting of a search. */
export function pairTable(scratch: Scratch, type: Kernel['type'], values: Matrix): Float32Array {
  const size = padded(values.length);
  const table = scratch.f32(size * size);
  // As in `pairValues`, but straight into the table: a search makes thousands, and a matrix for each took most of the time.
  const isRadial = type === 'rbf';
  const rows = isRadial ? centred(values) : values;
  const norms = rows.map((row) => dot(row, row));
  eachRowOfPairs('crossProducts', rows, rows, (products, i) => {
    for (let j = 0; j < i; j++)
      table[i * size + j] = table[j * size + i] = isRadial
        ? Math.max(0, norms[i] + norms[j] - 2 * products[j])
        : products[j];
    table[i * size + i] = isRadial ? 0 : products[i];
  });
  return table;
}

/** `out` may be the table itself. */
export function fillKernel(scratch: Scratch, kernel: Kernel, table: Float32Array, out: Float32Array): void {
  if (kernel.type === 'rbf')
    return scratch.kernels.radialKernel(table.byteOffset, out.byteOffset, table.byteLength, kernel.gamma);
  const value = kernelFunction(kernel);
  for (let at = 0; at < table.length; at++) out[at] = value(table[at]);
}
