import { z } from 'zod';
import { crossProducts } from '../kernels/dense.ts';
import { withScratch } from '../kernels/wasm.ts';
import { indicesWhere, type LabelledRows, type Matrix } from '../rows.ts';
import { binaryProblem, type Contrast } from './contrasts.ts';
import { fillKernel, kernelFunction, kernelSchema, pairTable, pairValues, type Kernel } from './kernel.ts';
import { Solver, TOLERANCE, type BinaryProblem } from './solver.ts';

const classNumber = z.int().nonnegative();

/** Machines that share a kernel and one list of support vectors. */
export const machinesSchema = z.object({
  kernel: kernelSchema,
  cost: z.number().positive(),
  balanced: z.boolean(),
  supportVectors: z.array(z.array(z.number())).min(1),
  contrasts: z
    .array(
      z.object({
        positive: classNumber,
        negative: classNumber.nullable(),
        coefficients: z.array(z.number()),
        bias: z.number(),
      }),
    )
    .min(1),
});

export type Machines = z.infer<typeof machinesSchema>;

/** All that another solver needs to repeat one machine, and the decisions that ours gave on those rows. */
export interface MachineFit extends BinaryProblem {
  features: Matrix;
  kernel: Kernel;
  cost: number;
  decisions: number[];
  /** Set for a regression on `targets`, whose signs are all 1. */
  epsilon?: number;
}

export function fitMachines(
  { values, labels }: Pick<LabelledRows, 'values' | 'labels'>,
  contrasts: Contrast[],
  { kernel, cost, balanced }: Pick<Machines, 'kernel' | 'cost' | 'balanced'>,
): Machines {
  return withScratch((scratch) => {
    const matrix = pairTable(scratch, kernel.type, values);
    fillKernel(scratch, kernel, matrix, matrix);
    const solvers = contrasts.map((contrast) => new Solver(scratch, matrix, binaryProblem(labels, contrast, balanced)));
    for (const solver of solvers) solver.solve(cost, TOLERANCE);
    const support = indicesWhere(values.length, (row) => solvers.some(({ coefficients }) => coefficients[row] !== 0));
    return {
      kernel,
      cost,
      balanced,
      supportVectors: support.map((row) => [...values[row]]),
      contrasts: solvers.map((solver, index) => ({
        ...contrasts[index],
        coefficients: support.map((row) => solver.coefficients[row]),
        bias: solver.bias(),
      })),
    };
  });
}

const BLOCK_ROWS = 512;

/** For each row, the decision value of each machine. */
export function decisionValues(
  {
    kernel,
    supportVectors,
    contrasts,
  }: Pick<Machines, 'kernel' | 'supportVectors'> & { contrasts: { coefficients: number[]; bias: number }[] },
  values: Matrix,
): Matrix {
  const value = kernelFunction(kernel);
  const vectors = supportVectors.map((vector) => new Float64Array(vector));
  const coefficients = contrasts.map((contrast) => contrast.coefficients);
  const decisions: Matrix = [];
  for (let start = 0; start < values.length; start += BLOCK_ROWS) {
    const similarities = pairValues(kernel.type, values.slice(start, start + BLOCK_ROWS), vectors);
    for (const row of similarities) for (let at = 0; at < row.length; at++) row[at] = value(row[at]);
    decisions.push(...crossProducts(similarities, coefficients));
  }
  for (const row of decisions) contrasts.forEach(({ bias }, machine) => (row[machine] += bias));
  return decisions;
}

/** LIBSVM compiled for JavaScript has a small heap, and slows with the square of the rows. */
const MOST_CHECKED_VALUES = 500_000;
const MOST_CHECKED_ROWS = 2500;

export function mostCheckedRows(columns: number): number {
  return Math.min(MOST_CHECKED_ROWS, Math.max(100, MOST_CHECKED_VALUES / columns));
}

/** The machines as they are, or if the rows are too many, as refitted on an evenly spread part of them. */
export function machineFits(machines: Machines, values: Matrix, labels: Int32Array): MachineFit[] {
  const room = mostCheckedRows(values[0].length);
  const seen: number[] = [];
  const stride = Math.ceil(values.length / room);
  const kept = indicesWhere(values.length, (row) => (seen[labels[row]] = (seen[labels[row]] ?? -1) + 1) % stride === 0);
  const part = { values: kept.map((row) => values[row]), labels: Int32Array.from(kept, (row) => labels[row]) };
  const checked = stride === 1 ? machines : fitMachines(part, machines.contrasts, machines);
  const decisions = decisionValues(checked, part.values);
  return checked.contrasts.map((contrast, machine) => ({
    ...binaryProblem(part.labels, contrast, checked.balanced),
    features: part.values,
    kernel: checked.kernel,
    cost: checked.cost,
    decisions: decisions.map((row) => row[machine]),
  }));
}
