import { mean, range } from 'd3-array';
import { z } from 'zod';
import { dissimilaritiesAmong, inMeasureForm, type Comparison } from '../dissimilarity/dissimilarity-table.ts';
import { entropyOrdering, topPercentage } from '../dissimilarity/entropy-ordering.ts';
import { MEASURE_NAMES, MEASURES } from '../dissimilarity/measures.ts';
import { usualStep } from '../preprocess/axis.ts';
import {
  argmax,
  evenlySpread,
  groupMeans,
  groupRows,
  takeRows,
  toPlain,
  toTyped,
  zeros,
  type LabelledRows,
  type Matrix,
  type Rows,
  type Split,
} from '../rows.ts';
import { defineClassifier } from '../step.ts';
import { rowsByClass } from './class-statistics.ts';
import { discriminantSchema, discriminantScores, fitDiscriminant, shrinkageSetting } from './lda.ts';

const STRATEGIES = ['ENTR+CLAS', 'ENTR+DR+CLAS', 'DR+ENTR+CLAS'] as const;
const CURVE_PERCENTS = [5, 10, 20, 30, 40, 50, 60, 75, 100];
const CURVE_FOLDS = 5;
const MOST_CURVE_ROWS = 600;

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

const pick = <T>(values: ArrayLike<T>, indices: number[]): T[] => indices.map((index) => values[index]);

const converted = new WeakMap<number[][], Matrix>();

/** Converting a model's thousands of spectra takes far longer than comparing a sample with them, so it is done once. */
function asSpectra(stored: number[][]): Matrix {
  const spectra = converted.get(stored) ?? toTyped(stored);
  converted.set(stored, spectra);
  return spectra;
}

function pickColumns(values: Matrix, columns: number[]): Matrix {
  const picked = zeros(values.length, columns.length);
  values.forEach((row, i) => {
    for (let j = 0; j < columns.length; j++) picked[i][j] = row[columns[j]];
  });
  return picked;
}

interface Gallery extends Comparison {
  /** The candidates, in the measure's own form. */
  forms: Matrix;
  /** The numbers of the candidates that are prototypes, and the rule, when this percentage of templates is kept. */
  keeping(percent: number): { prototypes: number[]; rule: State['rule'] };
}

/** Orders the templates once, for any percentage kept. */
function openGallery(chosen: Settings, all: LabelledRows): Gallery {
  const { measure, strategy, decision, shrinkage } = chosen;
  const quota = all.values.length > MOST_CANDIDATES ? Math.ceil(MOST_CANDIDATES / all.classCount) : Infinity;
  const rows = takeRows(
    all,
    groupRows(all.labels).flatMap((members) => evenlySpread(members, quota)),
  );
  const sigma = chosen.sigma === 'auto' ? 2 * usualStep(rows.axis) : chosen.sigma;
  const { forms, among } = dissimilaritiesAmong({ measure, sigma }, rows);
  const classes = groupRows(rows.labels).map((members) => {
    const own = pick(among, members);
    const ordersInSpace = strategy === 'DR+ENTR+CLAS';
    const distances = ordersInSpace ? MEASURES.euclidean.between(own, own) : pickColumns(own, members);
    const { similarity } = MEASURES[ordersInSpace ? 'euclidean' : measure];
    return { members, ordering: entropyOrdering(distances.map((row) => row.map(similarity))) };
  });
  const keeping: Gallery['keeping'] = (percent) => {
    const templates = classes.flatMap(({ members, ordering }) => pick(members, topPercentage(ordering, percent)));
    const labels = new Int32Array(pick(rows.labels, templates));
    const prototypes = { 'ENTR+CLAS': [], 'ENTR+DR+CLAS': templates, 'DR+ENTR+CLAS': range(forms.length) }[strategy];
    const values =
      prototypes.length > 0
        ? pickColumns(pick(among, templates), prototypes)
        : pick(decision === 'lda' ? rows.values : forms, templates);
    const kept = { values, labels, classCount: rows.classCount };
    const rule =
      decision === 'lda' ? fitDiscriminant(kept, shrinkage) : { templatesByClass: rowsByClass(kept).map(toPlain) };
    return { prototypes, rule };
  };
  return { measure, sigma, forms, keeping };
}

/** `inSpace` holds the rows' dissimilarities to the prototypes, where there are any. */
function decide(comparison: Comparison, rule: State['rule'], rows: Rows, inSpace: Matrix | undefined): Matrix {
  if ('weights' in rule) return discriminantScores(rule, inSpace ?? rows.values);
  const values = inSpace ?? inMeasureForm(comparison, rows);
  const { between } = MEASURES[inSpace ? 'euclidean' : comparison.measure];
  const toClasses = rule.templatesByClass.map(
    (templates) => templates.length > 0 && between(values, asSpectra(templates)),
  );
  return values.map((_, row) => {
    const nearest = Float64Array.from(toClasses, (to) => (to ? to[row].reduce((a, b) => Math.min(a, b)) : Infinity));
    const closest = Math.min(...nearest);
    // As a ratio, the score has no unit: 1 for the nearest class, and less for the others.
    return nearest.map((distance) => (distance === closest ? 1 : closest / distance));
  });
}

function dissimilaritiesTo(prototypes: Matrix, comparison: Comparison, rows: Rows): Matrix | undefined {
  return prototypes.length > 0
    ? MEASURES[comparison.measure].between(inMeasureForm(comparison, rows), prototypes)
    : undefined;
}

/** For each of CURVE_PERCENTS, whether each held-out sample is called correctly. */
function curveHits(chosen: Settings, split: Split): number[][] {
  const gallery = openGallery(chosen, split.training);
  const all = groupRows(split.held.samples);
  const held = takeRows(
    split.held,
    evenlySpread(all, Math.ceil((all.length * MOST_CURVE_ROWS) / split.held.values.length)).flat(),
  );
  const samples = groupRows(held.samples);
  const toAll = dissimilaritiesTo(chosen.strategy === 'ENTR+CLAS' ? [] : gallery.forms, gallery, held);
  return CURVE_PERCENTS.map((percent) => {
    const { prototypes, rule } = gallery.keeping(percent);
    const scores = groupMeans(decide(gallery, rule, held, toAll && pickColumns(toAll, prototypes)), samples);
    return scores.map((score, sample) => Number(argmax(score) === held.labels[samples[sample][0]]));
  });
}

export const dissimilarityClassifier = defineClassifier({
  type: 'dissimilarity',
  title: 'Dissimilarity templates',
  description: 'Picks template spectra by entropy, and classifies by how unlike each of them a spectrum is.',
  settings,
  state,
  fit(chosen, rows) {
    const { measure, sigma, forms, keeping } = openGallery(chosen, rows);
    const { prototypes, rule } = keeping(chosen.percent);
    return { measure, sigma, prototypes: toPlain(pick(forms, prototypes)), rule };
  },
  score: (model, rows) => decide(model, model.rule, rows, dissimilaritiesTo(asSpectra(model.prototypes), model, rows)),
  diagnose(_, __, context, chosen) {
    const folds = context.innerFolds(CURVE_FOLDS).map((split) => curveHits(chosen, split));
    if (folds.length === 0) return {};
    const accuracyAt = (point: number): number => mean(folds.flatMap((hits) => hits[point])) ?? 0;
    return { templateCurve: CURVE_PERCENTS.map((percent, point) => ({ percent, accuracy: accuracyAt(point) })) };
  },
});
