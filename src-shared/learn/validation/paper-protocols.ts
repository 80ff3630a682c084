import { mean, range } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import type { Diagnostics } from '../diagnostics.ts';
import { figuresOfMerit, type FiguresOfMerit } from '../merit/figures.ts';
import { applySteps, divideAtFeatures, divideAtLabels, fitSteps, mergeDiagnostics } from '../pipeline.ts';
import { classifierOf, stepOf, type PaperProtocol } from '../recipes/recipe.ts';
import { asSingleSpectra, indicesWhere, takeRows, withLabels, type LabelledRows } from '../rows.ts';
import { scoreSpectra, type SpectrumScores } from './by-spectrum.ts';
import { assignFolds, patientsByClass, rowSplit, rowSplits } from './folds.ts';
import { kennardStone } from './kennard-stone.ts';
import { nameFault, type Session } from './session.ts';
import { sharedRowsReader, shareRows } from './shared-rows.ts';

/** Figures by spectrum, pooled over a protocol's test sets. */
export interface PaperReport {
  protocol: 'paper';
  design: PaperProtocol;
  classes: string[];
  testAccuracy: number;
  testSpectra: number;
  testSpectraWithPatientInTraining: number;
  figures: FiguresOfMerit;
  /** With three or more classes: each pair's own test spectra, judged between those two classes alone. */
  pairs: { classes: [string, string]; accuracy: number; auroc: number }[];
  diagnostics: Diagnostics;
  warnings: string[];
}

type Design<Type> = Extract<PaperProtocol, { type: Type }>;
type Outcome = SpectrumScores & { diagnostics: Diagnostics; warnings?: string[] };

/** Runs steps on the cohort as a whole, spectrum by spectrum, as the papers do before they split it. */
function onAllRows<T>(session: Session, work: (rows: LabelledRows) => T): T {
  const rows = asSingleSpectra(sharedRowsReader()(session.rows));
  try {
    return work(rows);
  } catch (error) {
    throw nameFault(error, session.study, rows.samples);
  }
}

/** Each row still knows its place in the cohort, as its sample number, after outliers have gone. */
function truePatients(session: Session, rows: LabelledRows): Int32Array {
  return rows.samples.map((row) => session.rows.patients[row]);
}

/** GWO-SVM: a Kennard-Stone split of the preprocessed spectra, with leave-one-out tuning on the training part. */
async function splitByKennardStone(
  session: Session,
  { trainingShare, selection }: Design<'kennard-stone'>,
): Promise<Outcome> {
  const { plan, random } = session;
  const [spectral, rest] = divideAtFeatures(plan.steps);
  const [unsupervised, supervised] = divideAtLabels(rest);
  const selecting = supervised.filter((spec) => selection !== 'none' || stepOf(spec).learnsFrom !== 'labels');
  const { rows, split, diagnostics } = onAllRows(session, (all) => {
    const spectra = fitSteps(spectral, all, random, true);
    const count = spectra.rows.values.length;
    const training = new Set(kennardStone(spectra.rows.values, Math.floor(trainingShare * count + 1e-9)));
    const features = fitSteps(unsupervised, spectra.rows, random, true);
    const inTraining = new Set([...training].map((row) => spectra.rows.samples[row]));
    const { samples } = features.rows;
    const split = rowSplit(samples.length, (row) => !inTraining.has(samples[row]));
    const selected = fitSteps(
      selecting,
      selection === 'all-rows' ? features.rows : takeRows(features.rows, split.training),
      random,
      true,
    );
    const rows = withLabels(applySteps(selected.steps, features.rows), features.rows);
    return { rows, split, diagnostics: [spectra, features, selected].flatMap((fit) => fit.diagnostics) };
  });
  const absent = session.study.classes.find(
    (_, k) => split.training.filter((row) => rows.labels[row] === k).length < 2,
  );
  if (absent !== undefined)
    throw new Refusal(`The Kennard-Stone split leaves class "${absent}" with too few training spectra.`);
  const fit = { plan: { ...plan, steps: [] }, leaveOneOut: true as const, diagnose: true };
  const scores = await scoreSpectra(session, shareRows(rows), [split], fit, truePatients(session, rows));
  const leak = 'Features were selected on all rows, test spectra and their labels included, which inflates the score.';
  return {
    ...scores,
    diagnostics: mergeDiagnostics([...diagnostics, scores.results[0].diagnostics]),
    warnings: selection === 'all-rows' && supervised.length > 0 ? [leak] : [],
  };
}

/** PLS-DA: scaled as a whole, then leave-one-out both chooses the settings and scores them. */
async function leaveOneOut(session: Session): Promise<Outcome> {
  const features = onAllRows(session, (all) => fitSteps(session.plan.steps, all, session.random).rows);
  const rows = shareRows(features);
  const spec = session.plan.classifier;
  const { pipeline, diagnostics } = await session.run('finalFit', rows, {
    plan: { steps: [], classifier: spec },
    seed: session.nextSeed(),
    leaveOneOut: true,
  });
  const settled = classifierOf(spec).settle?.(spec, pipeline.classifier.state) ?? spec;
  const plan = { steps: [], classifier: { ...spec, ...settled } };
  session.stage('Leaving out each spectrum');
  const scores = await scoreSpectra(session, rows, rowSplits(rows.samples), { plan }, truePatients(session, features));
  return {
    ...scores,
    diagnostics,
    warnings: ['The steps were fitted, and the settings chosen, on all rows, test spectra included.'],
  };
}

/** Dissimilarity: repeated k-fold validation by spectrum. */
async function repeatedFolds(session: Session, { folds, repeats }: Design<'repeated-folds'>): Promise<Outcome> {
  const rows = asSingleSpectra(session.rows);
  const splits = range(repeats).flatMap(() => rowSplits(assignFolds(rows, folds, session.random)));
  const [scores, { diagnostics }] = await Promise.all([
    scoreSpectra(session, rows, splits, { plan: session.plan }),
    session.run('finalFit', rows, { plan: session.plan, seed: session.nextSeed() }),
  ]);
  return { ...scores, diagnostics };
}

/** PLS-SVM: many random splits, each tuned afresh. That paper has one spectrum a patient, so patients stay whole. */
async function resample(
  session: Session,
  { resamples, trainingShare, tuningFolds }: Design<'resamples'>,
): Promise<Outcome> {
  const { rows, plan } = session;
  const splits = range(resamples).map(() => {
    const trainingCount = (patients: number): number =>
      Math.min(patients - 1, Math.max(2, Math.round(trainingShare * patients)));
    const held = new Set(
      patientsByClass(rows, session.random).flatMap((patients) =>
        patients.slice(trainingCount(patients.length)).flat(),
      ),
    );
    return rowSplit(rows.labels.length, (row) => held.has(row));
  });
  const classifier = { ...plan.classifier, ...('folds' in plan.classifier && { folds: tuningFolds }) };
  const scores = await scoreSpectra(session, rows, splits, { plan: { ...plan, classifier }, diagnose: true });
  return {
    ...scores,
    diagnostics: { tuningAccuracy: mean(scores.results, ({ diagnostics }) => diagnostics.tuningAccuracy) },
  };
}

function follow(session: Session, design: PaperProtocol): Promise<Outcome> {
  switch (design.type) {
    case 'kennard-stone':
      return splitByKennardStone(session, design);
    case 'leave-one-out':
      return leaveOneOut(session);
    case 'repeated-folds':
      return repeatedFolds(session, design);
    case 'resamples':
      return resample(session, design);
  }
}

function pairFigures({ truth, scores }: SpectrumScores['cases'], classes: string[]): PaperReport['pairs'] {
  return classes.flatMap((second, b) =>
    classes.slice(0, b).map((first, a) => {
      const members = indicesWhere(truth.length, (row) => truth[row] === a || truth[row] === b);
      const { accuracy, auroc } = figuresOfMerit({
        classCount: 2,
        truth: members.map((row) => (truth[row] === b ? 1 : 0)),
        scores: members.map((row) => [scores[row][a] - scores[row][b], scores[row][b] - scores[row][a]]),
      });
      return { classes: [first, second] as [string, string], accuracy, auroc };
    }),
  );
}

export async function validateAsPaper(session: Session, design: PaperProtocol): Promise<PaperReport> {
  const { classes } = session.study;
  const {
    cases,
    testSpectra,
    testSpectraWithPatientInTraining,
    diagnostics,
    warnings = [],
  } = await follow(session, design);
  const figures = figuresOfMerit(cases);
  return {
    protocol: 'paper',
    design,
    classes,
    testAccuracy: figures.accuracy,
    testSpectra,
    testSpectraWithPatientInTraining,
    figures,
    pairs: classes.length > 2 ? pairFigures(cases, classes) : [],
    diagnostics,
    warnings: [
      `${testSpectraWithPatientInTraining} of ${testSpectra} test spectra had their patient in training. A paper's protocol cannot validate a model for new patients.`,
      ...warnings,
      ...session.study.warnings,
    ],
  };
}
