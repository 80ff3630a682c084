import { mean, range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { auditConfounders } from '../audit/confounder-audit.ts';
import { familiarityLimit } from '../familiarity.ts';
import { groupRows } from '../rows.ts';
import { scoreBySpectrum } from './by-spectrum.ts';
import { fitCalibrator, probabilitiesOf, type Calibration, type Calibrator } from './calibration.ts';
import { fitCallZone, parseTargets, type Targets } from './call-zone.ts';
import { assignFolds, patientsPerClass, rowSplits, type RowSplit } from './folds.ts';
import { givenSplits, type GivenFolds } from './given-folds.ts';
import { crossFit, type HeldOutCase } from './held-out.ts';
import { performanceOf } from './performance.ts';
import { doubtsAbout, type ValidationReport } from './report.ts';
import type { Session } from './session.ts';

export interface ValidationOptions {
  seed?: number;
  /** In place of folds drawn from the seed. */
  folds?: GivenFolds[];
  positive?: string;
  targets?: Partial<Targets>;
}

/** The report, and what a model takes from the held-out patients. */
export interface Validation {
  report: ValidationReport;
  heldOut: HeldOutCase[];
  calibration: Calibration;
  familiarityLimit: number;
}

export const FOLDS = 5;
const REPEATS = 3;
/** With this many patients the luck of the folds is too small to be worth averaging out. */
const ONE_REPEAT_FROM = 500;

const HEALTHY = /negativ|^(neg$|health|control|normal|benign|non|no\b|not\b|false$|0$|ctrl$|hc$|sham$)/i;

/** Unless one is named: the first class that does not sound healthy, or the last if none does. */
export function positiveClass(classes: string[], named: string | undefined): string {
  if (named !== undefined && !classes.includes(named)) {
    throw new Refusal(`The positive class "${named}" is not in the cohort, whose classes are ${classes.join(', ')}.`);
  }
  const ill = classes.filter((label) => !HEALTHY.test(label));
  return named ?? (ill.length > 0 && ill.length < classes.length ? ill[0] : classes[classes.length - 1]);
}

interface Scored extends Pick<HeldOutCase, 'repeat' | 'fold' | 'truth'> {
  patient: number;
  sample: number;
  scores: Float64Array;
}

async function scoreFolds(session: Session, repeats: RowSplit[][]): Promise<{ samples: Scored[]; spectra: Scored[] }> {
  const { rows, plan } = session;
  const folds = await Promise.all(
    repeats.flatMap((splits, repeat) =>
      splits.map(async (split, fold) => {
        const { scores, singleScores } = await session.run('fold', rows, { plan, split, seed: session.nextSeed() });
        const about = (row: number): Omit<Scored, 'scores'> => ({
          repeat,
          fold,
          truth: rows.labels[row],
          patient: rows.patients[row],
          sample: rows.samples[row],
        });
        const samples = groupRows(split.held.map((row) => rows.samples[row]));
        return {
          samples: samples.map(([first], sample) => ({ ...about(split.held[first]), scores: scores[sample] })),
          spectra: split.held.map((row, index) => ({ ...about(row), scores: singleScores[index] })),
        };
      }),
    ),
  );
  return { samples: folds.flatMap((fold) => fold.samples), spectra: folds.flatMap((fold) => fold.spectra) };
}

/** Nested validation: each fold's model is tuned and fitted on the other patients alone. */
export async function validateByPatient(session: Session, options: ValidationOptions): Promise<Validation> {
  const { study, random } = session;
  const { classes, rows } = study;
  const positive = positiveClass(classes, options.positive);
  const targets = parseTargets(options.targets);
  const patients = new Set(rows.patients).size;
  const repeats =
    options.folds?.map((given) => givenSplits(study, given)) ??
    range(patients < ONE_REPEAT_FROM ? REPEATS : 1).map(() => rowSplits(assignFolds(rows, FOLDS, random)));

  const [{ samples, spectra }, bySpectrum, distances, confounders] = await Promise.all([
    scoreFolds(session, repeats),
    options.folds || patients === rows.values.length ? null : scoreBySpectrum(session, FOLDS),
    session.run('heldOutDistances', session.spectra, { splits: repeats[0] }),
    // The audit reads the whole cohort, which is not in shared memory, so it runs here while the workers are busy.
    Promise.resolve().then(() => auditConfounders(study.cohort, seededRandom(session.seed))),
  ]);

  const calibrate = (cases: Scored[]): Calibrator =>
    fitCalibrator(
      { classCount: classes.length, truth: cases.map(({ truth }) => truth), scores: cases.map(({ scores }) => scores) },
      cases.length / new Set(cases.map(({ patient }) => patient)).size,
    );
  const limit = familiarityLimit(distances);
  const replicates = groupRows(rows.samples);
  const familiar = new Set(
    replicates
      .filter((members) => (mean(members, (row) => distances[row]) ?? 0) <= limit)
      .map(([row]) => rows.samples[row]),
  );
  const blind = crossFit(samples, calibrate);
  const heldOut = samples.map(({ repeat, fold, truth, sample, scores }, index) => ({
    repeat,
    fold,
    truth,
    familiar: familiar.has(sample),
    probabilities: probabilitiesOf(blind[index], scores),
  }));
  const performance = performanceOf(
    heldOut,
    samples.map(({ patient }) => patient),
    random,
  );
  return {
    heldOut,
    calibration: { usual: calibrate(samples), single: calibrate(spectra) },
    familiarityLimit: limit,
    report: {
      protocol: 'by-patient',
      recipe: study.recipe.name,
      seed: session.seed,
      classes,
      positive,
      patients,
      patientsByClass: patientsPerClass(rows),
      samples: replicates.length,
      spectra: rows.values.length,
      folds: repeats[0].length,
      repeats: repeats.length,
      ...performance,
      calls: fitCallZone(heldOut, targets, classes.indexOf(positive), heldOut.length / patients),
      familiarRate: familiar.size / replicates.length,
      bySpectrum,
      confounders,
      diagnostics: {},
      svmCheck: null,
      warnings: [...study.warnings, ...doubtsAbout({ ...performance, classes, confounders })],
    },
  };
}
