import { mean, range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { auditConfounders } from '../audit/confounder-audit.ts';
import { familiarityLimit } from '../familiarity.ts';
import { groupRows } from '../rows.ts';
import { scoreBySpectrum } from './by-spectrum.ts';
import { fitCalibrator, probabilitiesOf, type Calibration, type Calibrator } from './calibration.ts';
import { type OperatingPointInput, parseOperatingPoint } from './call-rule.ts';
import { fitCallZone } from './call-zone.ts';
import { assignFolds, patientsPerClass, rowSplits, type RowSplit } from './folds.ts';
import { givenSplits, type GivenFolds } from './given-folds.ts';
import { crossFit, type HeldOutCase } from './held-out.ts';
import { performanceOf } from './performance.ts';
import { positiveClass, positiveClassWarnings } from './positive-class.ts';
import { doubtsAbout, type ValidationReport } from './report.ts';
import type { Session } from './session.ts';

export interface ValidationOptions extends OperatingPointInput {
  seed?: number;
  /** In place of folds drawn from the seed. */
  folds?: GivenFolds[];
  positive?: string;
}

/** The report, and what a model takes from the held-out patients. */
export interface Validation {
  report: ValidationReport;
  heldOut: HeldOutCase[];
  calibration: Calibration;
  limits: { shapes: number; processed: number };
}

export const FOLDS = 5;
const REPEATS = 3;
/** With this many patients the luck of the folds is too small to be worth averaging out. */
const ONE_REPEAT_FROM = 500;

interface Scored extends Pick<HeldOutCase, 'repeat' | 'fold' | 'truth'> {
  patient: number;
  sample: number;
  scores: Float64Array;
}

async function scoreFolds(
  session: Session,
  repeats: RowSplit[][],
): Promise<{ samples: Scored[]; spectra: Scored[]; distances: number[][] }> {
  const { rows, plan } = session;
  const folds = await Promise.all(
    repeats.flatMap((splits, repeat) =>
      splits.map(async (split, fold) => {
        const input = { plan, split, seed: session.nextSeed(), withDistances: repeat === 0 };
        const { scores, singleScores, distances } = await session.run('fold', rows, input);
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
          distances,
        };
      }),
    ),
  );
  return {
    samples: folds.flatMap((fold) => fold.samples),
    spectra: folds.flatMap((fold) => fold.spectra),
    distances: folds.map((fold) => fold.distances),
  };
}

/** The limit that one domain's held-out distances set, and the samples beyond it. */
function judgeDistances(
  { rows }: Session,
  splits: RowSplit[],
  bySplit: number[][],
): { limit: number; beyond: number[] } {
  const distances = bySplit.flat();
  const samples = splits.flatMap(({ held }) => held.map((row) => rows.samples[row]));
  const limit = familiarityLimit(distances);
  const beyond = groupRows(samples).filter((members) => (mean(members, (at) => distances[at]) ?? 0) > limit);
  return { limit, beyond: beyond.map(([first]) => samples[first]) };
}

/** Nested validation: each fold's model is tuned and fitted on the other patients alone. */
export async function validateByPatient(session: Session, options: ValidationOptions): Promise<Validation> {
  const { study, random } = session;
  const { classes, rows } = study;
  const positive = positiveClass(classes, options.positive);
  const operatingPoint = parseOperatingPoint(options);
  const patients = new Set(rows.patients).size;
  const repeats =
    options.folds?.map((given) => givenSplits(study, given)) ??
    range(patients < ONE_REPEAT_FROM ? REPEATS : 1).map(() => rowSplits(assignFolds(rows, FOLDS, random)));

  const [{ samples, spectra, distances }, bySpectrum, shapeDistances, confounders] = await Promise.all([
    scoreFolds(session, repeats),
    options.folds || patients === rows.values.length ? null : scoreBySpectrum(session, FOLDS),
    session.run('shapeDistances', session.spectra, { splits: repeats[0] }),
    // The audit reads the whole cohort, which is not in shared memory, so it runs here while the workers are busy.
    Promise.resolve().then(() => auditConfounders(study.cohort, rows.patients, seededRandom(session.seed))),
  ]);

  const calibrate = (cases: Scored[]): Calibrator =>
    fitCalibrator(
      { classCount: classes.length, truth: cases.map(({ truth }) => truth), scores: cases.map(({ scores }) => scores) },
      cases.length / new Set(cases.map(({ patient }) => patient)).size,
    );
  const [shapes, processed] = [shapeDistances, distances].map((each) => judgeDistances(session, repeats[0], each));
  const unfamiliar = new Set([...shapes.beyond, ...processed.beyond]);
  const sampleCount = new Set(rows.samples).size;
  const blind = crossFit(samples, calibrate);
  const heldOut = samples.map(({ repeat, fold, truth, sample, scores }, index) => ({
    repeat,
    fold,
    truth,
    familiar: !unfamiliar.has(sample),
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
    limits: { shapes: shapes.limit, processed: processed.limit },
    report: {
      protocol: 'by-patient',
      recipe: study.recipe.name,
      seed: session.seed,
      classes,
      positive,
      patients,
      patientsByClass: patientsPerClass(rows),
      samples: sampleCount,
      spectra: rows.values.length,
      folds: repeats[0].length,
      repeats: repeats.length,
      ...performance,
      calls: fitCallZone(heldOut, { classes, positive, patients }, operatingPoint),
      familiarRate: (sampleCount - unfamiliar.size) / sampleCount,
      bySpectrum,
      confounders,
      diagnostics: {},
      svmCheck: null,
      warnings: [
        ...study.warnings,
        ...positiveClassWarnings(classes, options.positive),
        ...doubtsAbout({ ...performance, classes, confounders }),
      ],
    },
  };
}
