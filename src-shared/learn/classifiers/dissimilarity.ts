import { mean, range } from 'd3-array';
import { z } from 'zod';
import { dissimilaritiesAmong, inMeasureForm } from '../dissimilarity/dissimilarity-table.ts';
import { entropyOrdering, topPercentage } from '../dissimilarity/entropy-ordering.ts';
import { MEASURE_NAMES, MEASURES } from '../dissimilarity/measures.ts';
import { usualStep } from '../preprocess/axis.ts';
import {
  argmax,
  evenlySpread,
  groupMeans,
  groupRows,
  takeRows,
  type LabelledRows,
  type Matrix,
  type Rows,
} from '../rows.ts';
import { defineClassifier } from '../step.ts';
import { discriminantSchema, discriminantScores, fitDiscriminant, shrinkageSetting } from './lda.ts';

const STRATEGIES = ['ENTR+CLAS', 'ENTR+DR+CLAS', 'DR+ENTR+CLAS'] as const;
const CURVE_PERCENTS = [5, 10, 20, 30, 40, 50, 60, 75, 100];
const CURVE_FOLDS = 5;

/** The work grows with the square and cube of the candidates, so larger cohorts are thinned evenly within each class. */
const MOST_CANDIDATES = 1200;

const settings = z.object({
  measure: z.enum(MEASURE_NAMES).default('dshape').meta({ title: 'Dissimilarity measure' }),
  strategy: z.enum(STRATEGIES).default('ENTR+DR+CLAS').meta({
    title: 'Strategy',
    description: 'The order of entropy selection (ENTR), dissimilarity representation (DR) and classifier (CLAS).',
  }),
  decision: z.enum(['lda', '1-nn']).default('lda').meta({ title: 'Classifier' }),
  percent: z.number().min(1).max(100).default(75).meta({ title: 'Templates kept (%)' }),
  sigma: z
    .union([z.number().min(0.1).max(200), z.literal('auto')])
    .default('auto')
    .meta({ title: 'Derivative smoothing σ (cm⁻¹)', description: '"auto" is two points.' }),
  shrinkage: shrinkageSetting,
});
type Settings = z.infer<typeof settings>;

const matrix = z.array(z.array(z.number()));
const state = z.object({
  measure: z.enum(MEASURE_NAMES),
  sigma: z.number().positive(),
  /** In the measure's own form. With none, spectra are classified as they are. */
  prototypes: matrix,
  rule: z.union([discriminantSchema, z.object({ templatesByClass: z.array(matrix) })]),
});
type State = z.infer<typeof state>;

const toPlain = (rows: Matrix): number[][] => rows.map((row) => Array.from(row));
const toTyped = (rows: number[][]): Matrix => rows.map((row) => new Float64Array(row));
const pick = <T>(values: ArrayLike<T>, indices: number[]): T[] => indices.map((index) => values[index]);
const block = (square: Matrix, indices: number[]): Matrix =>
  toTyped(pick(square, indices).map((row) => pick(row, indices)));

/** Orders the templates once, and then gives the model for any percentage kept. */
function templateModels(chosen: Settings, all: LabelledRows): (percent: number) => State {
  const { measure, strategy, decision, shrinkage } = chosen;
  const quota = all.values.length > MOST_CANDIDATES ? Math.ceil(MOST_CANDIDATES / all.classCount) : Infinity;
  const rows = takeRows(
    all,
    groupRows(all.labels).flatMap((members) => evenlySpread(members, quota)),
  );
  const sigma = chosen.sigma === 'auto' ? 2 * usualStep(rows.axis) : chosen.sigma;
  const { forms, among } = dissimilaritiesAmong({ measure, sigma }, rows);
  const classes = groupRows(rows.labels).map((members) => {
    const inSpace = strategy === 'DR+ENTR+CLAS' ? pick(among, members) : undefined;
    const distances = inSpace ? MEASURES.euclidean.between(inSpace, inSpace) : block(among, members);
    const { similarity } = MEASURES[inSpace ? 'euclidean' : measure];
    return { members, ordering: entropyOrdering(distances.map((row) => row.map(similarity))) };
  });
  return (percent) => {
    const templates = classes.flatMap(({ members, ordering }) => pick(members, topPercentage(ordering, percent)));
    const labels = new Int32Array(pick(rows.labels, templates));
    const [prototypes, values] =
      strategy === 'ENTR+CLAS'
        ? [[], pick(decision === 'lda' ? rows.values : forms, templates)]
        : strategy === 'ENTR+DR+CLAS'
          ? [pick(forms, templates), block(among, templates)]
          : [forms, pick(among, templates)];
    const rule =
      decision === 'lda'
        ? fitDiscriminant({ values, labels, classCount: rows.classCount }, shrinkage)
        : { templatesByClass: range(rows.classCount).map((k) => toPlain(values.filter((_, t) => labels[t] === k))) };
    return { measure, sigma, prototypes: toPlain(prototypes), rule };
  };
}

function score(model: State, rows: Rows): Matrix {
  const { prototypes, rule } = model;
  const inSpace = prototypes.length > 0;
  if (!inSpace && 'weights' in rule) return discriminantScores(rule, rows.values);
  const forms = inMeasureForm(model, rows);
  const values = inSpace ? MEASURES[model.measure].between(forms, toTyped(prototypes)) : forms;
  if ('weights' in rule) return discriminantScores(rule, values);
  const { between } = MEASURES[inSpace ? 'euclidean' : model.measure];
  const toClasses = rule.templatesByClass.map(
    (templates) => templates.length > 0 && between(values, toTyped(templates)),
  );
  return values.map((_, row) => {
    const nearest = Float64Array.from(toClasses, (to) => (to ? to[row].reduce((a, b) => Math.min(a, b)) : Infinity));
    const closest = Math.min(...nearest);
    // As a ratio, the score has no unit: 1 for the nearest class, and less for the others.
    return nearest.map((distance) => (distance === closest ? 1 : closest / distance));
  });
}

export const dissimilarityClassifier = defineClassifier({
  type: 'dissimilarity',
  title: 'Dissimilarity templates',
  description: 'Picks template spectra by entropy, and classifies by how unlike each of them a spectrum is.',
  settings,
  state,
  fit: (chosen, rows) => templateModels(chosen, rows)(chosen.percent),
  score,
  diagnose(_, __, context, chosen) {
    const hits = CURVE_PERCENTS.map((): number[] => []);
    for (const { training, held } of context.innerFolds(CURVE_FOLDS)) {
      const modelAt = templateModels(chosen, training);
      const samples = groupRows(held.samples);
      CURVE_PERCENTS.forEach((percent, point) => {
        const calls = groupMeans(score(modelAt(percent), held), samples).map(argmax);
        for (const [sample, call] of calls.entries())
          hits[point].push(Number(call === held.labels[samples[sample][0]]));
      });
    }
    if (hits[0].length === 0) return {};
    return { templateCurve: CURVE_PERCENTS.map((percent, point) => ({ percent, accuracy: mean(hits[point]) ?? 0 })) };
  },
});
