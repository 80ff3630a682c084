import { range } from 'd3-array';
import { z } from 'zod';
import { groupRows, type LabelledRows } from '../rows.ts';
import { defineClassifier, type FitContext } from '../step.ts';
import { classScores, contrastsOf, MULTICLASS } from '../svm/contrasts.ts';
import type { TuningSet } from '../svm/cross-validation.ts';
import { KERNELS } from '../svm/kernel.ts';
import { decisionValues, fitMachines, machineFits, machinesSchema } from '../svm/machines.ts';
import {
  foldSet,
  positiveSetting,
  SEARCHES,
  searchSettings,
  tunedSchema,
  tuneSvm,
  tuningSample,
} from '../svm/tuning.ts';
import { assignFolds, patientsPerClass } from '../validation/folds.ts';

function tuningSets(rows: LabelledRows, folds: number, context: FitContext): TuningSet[] {
  const thin = tuningSample(rows, context.random);
  if (context.refitsSteps) {
    return context
      .innerFolds(folds)
      .map(({ training, held }) => foldSet({ training: thin(training), held: thin(held) }));
  }
  const sample = thin(rows);
  const possible = Math.min(folds, ...patientsPerClass(sample));
  if (possible < 2) return [];
  const groups = groupRows(context.leaveOneOut ? sample.patients : assignFolds(sample, possible, context.random));
  return [{ values: sample.values, labels: sample.labels, trainingCount: sample.values.length, groups }];
}

export const svmClassifier = defineClassifier({
  type: 'svm',
  title: 'Support vector machine',
  description: 'A support vector machine, with C and γ either given or found by a search on held-out patients.',
  settings: z.object({
    kernel: z.enum(KERNELS).default('rbf').meta({ title: 'Kernel' }),
    tuning: z
      .enum([...SEARCHES, 'none'])
      .default('grey-wolf')
      .meta({ title: 'Search' }),
    multiclass: z.enum(MULTICLASS).default('one-against-rest').meta({ title: 'With several classes' }),
    cost: positiveSetting.default(1).meta({ title: 'C, with no search' }),
    gamma: z
      .union([positiveSetting, z.literal('auto')])
      .default('auto')
      .meta({ title: 'γ, with no search (auto is 1 / features)' }),
    degree: z.int().min(1).max(6).default(3).meta({ title: 'Degree of the polynomial kernel' }),
    offset: z.number().min(-100).max(100).default(0).meta({ title: 'Offset of the polynomial and sigmoid kernels' }),
    ...searchSettings([1e-4, 1e4], [1e-2, 1e2]).shape,
  }),
  state: z.object({ classCount: z.int().min(2), machines: machinesSchema, tuned: tunedSchema.nullable() }),
  fit(settings, rows, context) {
    const { classCount } = rows;
    const { tuning, degree, offset, balanced } = settings;
    const gamma = settings.gamma === 'auto' ? 1 / rows.axis.length : settings.gamma;
    const given = { kernel: { type: settings.kernel, gamma, degree, offset }, cost: settings.cost };
    const contrasts = contrastsOf(classCount, settings.multiclass);
    const sets = tuning === 'none' ? [] : tuningSets(rows, settings.folds, context);
    const tuned =
      tuning === 'none' || sets.length === 0
        ? null
        : tuneSvm(sets, { classCount, contrasts, kernel: given.kernel }, { ...settings, tuning }, context);
    const { kernel, cost } = tuned ?? given;
    return {
      classCount,
      machines: fitMachines(rows, contrasts, { kernel, cost, balanced }),
      tuned: tuned?.outcome() ?? null,
    };
  },
  score: ({ classCount, machines, tuned }, rows) =>
    decisionValues(machines, rows.values).map((decisions) =>
      classScores(machines.contrasts, decisions, classCount).map((score) => score * (tuned?.slope ?? 1)),
    ),
  diagnose: ({ classCount, machines, tuned }) => ({
    chosen: {
      C: machines.cost,
      ...(machines.kernel.type !== 'linear' && { γ: machines.kernel.gamma }),
      'Support vectors': machines.supportVectors.length,
    },
    ...(tuned && {
      tuningAccuracy: tuned.accuracies.at(-1),
      convergence: [{ method: tuned.method, classes: range(classCount), best: tuned.accuracies }],
    }),
  }),
  settle: (settings, { machines }) => ({
    ...settings,
    tuning: 'none' as const,
    cost: machines.cost,
    gamma: machines.kernel.gamma,
  }),
  machines: ({ machines }, rows) => machineFits(machines, rows.values, rows.labels),
});
