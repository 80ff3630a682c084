import { deviation, mean, minIndex, sum } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { centred, dot } from '../kernels/dense.ts';
import {
  columnMeans,
  evenlySpread,
  groupMeans,
  groupRows,
  indicesWhere,
  type LabelledRows,
  type Matrix,
  quantitiesOf,
  type Rows,
  toPlain,
} from '../rows.ts';
import { defineClassifier, type FitContext } from '../step.ts';
import { type Kernel, kernelSchema } from '../svm/kernel.ts';
import { decisionValues, mostCheckedRows } from '../svm/machines.ts';
import { solveSvr, type SvrProblem } from '../svm/regression.ts';

const FOLDS = 4;
const COSTS = [0.3, 3, 30, 300, 3000];
const GAMMAS = [0.003, 0.03, 0.3];
const MOST_TUNING_SAMPLES = 400;
/** The kernel then takes 400 MB. */
const MOST_SAMPLES = 5000;

/** The features are centred and given a total variance of 1, and the quantity is standardised. */
const scalingSchema = z.object({
  centre: z.array(z.number()),
  size: z.number().positive(),
  offset: z.number(),
  spread: z.number().positive(),
});

type Scaling = z.infer<typeof scalingSchema>;

function scalingOf(rows: LabelledRows): Scaling {
  const { values } = rows;
  const centre = columnMeans(values);
  const size = Math.sqrt(mean(centred(values, centre), (row) => dot(row, row)) || 1);
  const quantities = quantitiesOf(rows);
  return { centre: [...centre], size, offset: mean(quantities) ?? 0, spread: deviation(quantities) || 1 };
}

function scaledMeans({ centre, size }: Scaling, { values }: Rows, samples: number[][]): Matrix {
  return centred(groupMeans(values, samples), centre).map((row) => row.map((value) => value / size));
}

/** With at most so many samples, each as its mean spectrum. */
function problemOf(scaling: Scaling, rows: LabelledRows, epsilon: number, most = Infinity): SvrProblem {
  const samples = evenlySpread(groupRows(rows.samples), most);
  const targets = Float64Array.from(samples, ([row]) => (quantitiesOf(rows)[row] - scaling.offset) / scaling.spread);
  return { features: scaledMeans(scaling, rows, samples), targets, epsilon };
}

/** The place of the best pair in the order in which `solveSvr` tries them. */
function bestSetting(context: FitContext, kernels: Kernel[], costs: number[], epsilon: number): number {
  if (kernels.length * costs.length === 1) return 0;
  const errors = context.innerFolds(FOLDS).map(({ training, held }, index, folds) => {
    context.progress?.(index / folds.length);
    const scaling = scalingOf(training);
    const [fitted, tried] = [training, held].map((rows) => problemOf(scaling, rows, epsilon, MOST_TUNING_SAMPLES));
    return solveSvr(fitted, kernels, costs, tried.features).map(({ predictions }) =>
      sum(predictions, (value, sample) => (scaling.spread * (value - tried.targets[sample])) ** 2),
    );
  });
  return Math.max(
    0,
    minIndex(errors.at(0) ?? [], (_, setting) => sum(errors, (fold) => fold[setting])),
  );
}

function fitMachine(problem: SvrProblem, kernel: Kernel, cost: number): Machine {
  const [{ coefficients, bias }] = solveSvr(problem, [kernel], [cost]);
  const support = indicesWhere(coefficients.length, (row) => row === 0 || coefficients[row] !== 0);
  const supportVectors = toPlain(support.map((row) => problem.features[row]));
  return { kernel, cost, supportVectors, coefficients: support.map((row) => coefficients[row]), bias };
}

const machineSchema = z.object({
  kernel: kernelSchema,
  cost: z.number().positive(),
  supportVectors: z.array(z.array(z.number())).min(1),
  coefficients: z.array(z.number()),
  bias: z.number(),
});

type Machine = z.infer<typeof machineSchema>;

const predict = (machine: Machine, features: Matrix): number[] =>
  decisionValues({ ...machine, contrasts: [machine] }, features).map(([value]) => value);

const tunable = (most: number): z.ZodType<number | 'auto'> =>
  z.union([z.number().min(1e-6).max(most), z.literal('auto')]).default('auto');

export const supportVectorRegression = defineClassifier({
  type: 'svr',
  title: 'Support vector regression',
  description: 'ε-SVR on each sample’s mean spectrum, with the cost and kernel width that have the least error.',
  predictsQuantity: true,
  combinesReplicates: true,
  settings: z.object({
    kernel: z.enum(['rbf', 'linear']).default('rbf').meta({ title: 'Kernel' }),
    cost: tunable(1e5).meta({ title: 'Cost (C)' }),
    gamma: tunable(1e3).meta({ title: 'Gamma, for spectra of total variance 1' }),
    epsilon: z.number().min(0).max(1).default(0.02).meta({ title: 'Epsilon (standard deviations of the quantity)' }),
  }),
  state: z.object({ scaling: scalingSchema, machine: machineSchema, epsilon: z.number() }),
  fit({ kernel: type, cost, gamma, epsilon }, rows, context) {
    if (new Set(rows.samples).size > MOST_SAMPLES)
      throw new Refusal(`Support vector regression takes at most ${MOST_SAMPLES} samples. Use auto or pls-r.`);
    const gammas = type === 'linear' ? [1] : gamma === 'auto' ? GAMMAS : [gamma];
    const kernels = gammas.map((each) => ({ type, gamma: each, degree: 1, offset: 0 }));
    const costs = cost === 'auto' ? COSTS : [cost];
    const best = bestSetting(context, kernels, costs, epsilon);
    const scaling = scalingOf(rows);
    const problem = problemOf(scaling, rows, epsilon);
    return {
      scaling,
      epsilon,
      machine: fitMachine(problem, kernels[Math.floor(best / costs.length)], costs[best % costs.length]),
    };
  },
  score({ scaling, machine }, rows) {
    const samples = groupRows(rows.samples);
    const scores: Matrix = [];
    predict(machine, scaledMeans(scaling, rows, samples)).forEach((value, sample) => {
      for (const row of samples[sample]) scores[row] = Float64Array.of(scaling.offset + scaling.spread * value);
    });
    return scores;
  },
  diagnose: ({ machine: { kernel, cost, supportVectors } }) => ({
    chosen: {
      C: cost,
      ...(kernel.type === 'rbf' && { Gamma: kernel.gamma }),
      'Support vectors': supportVectors.length,
    },
  }),
  machines({ scaling, machine, epsilon }, rows) {
    const { kernel, cost } = machine;
    const problem = problemOf(scaling, rows, epsilon, Math.floor(mostCheckedRows(rows.axis.length)));
    const { length } = problem.features;
    const checked = length < new Set(rows.samples).size ? fitMachine(problem, kernel, cost) : machine;
    const [signs, weights] = [new Int8Array(length).fill(1), new Float64Array(length).fill(1)];
    return [{ ...problem, signs, weights, kernel, cost, decisions: predict(checked, problem.features) }];
  },
});
