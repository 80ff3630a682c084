import { mean, range } from 'd3-array';
import { techniqueOf } from '../../quality/refined-limits.ts';
import { seededRandom } from '../../random.ts';
import { auditConfounders } from '../audit/confounder-audit.ts';
import { judgeSample } from '../guard/judge.ts';
import { type Scores, undisturbedScores } from '../guard/scoring.ts';
import { measureTolerances, type Tolerance } from '../guard/tolerances.ts';
import type { ModelContext } from '../model.ts';
import { groupRows } from '../rows.ts';
import { scoreBySpectrum } from './by-spectrum.ts';
import { fitCalibrator, probabilitiesOf, type Calibration, type Calibrator } from './calibration.ts';
import { type OperatingPoint, type OperatingPointInput, parseOperatingPoint } from './call-rule.ts';
import { fitCallZone } from './call-zone.ts';
import { assignFolds, patientsPerClass, rowSplits, type RowSplit } from './folds.ts';
import { givenSplits, type GivenFolds } from './given-folds.ts';
import type { HeldExamination } from './guard-tasks.ts';
import { examineHeldOut, type HeldOutExaminations } from './held-out-guard.ts';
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
  /** Without it, the technique is told from the spectra. */
  context?: ModelContext;
}

/** The report, and what a model takes from the held-out patients. */
export interface Validation {
  report: ValidationReport;
  heldOut: HeldOutCase[];
  calibration: Calibration;
  tolerances: Tolerance[];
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

interface ScoredSample extends Scored {
  undisturbed: Scores;
  /** Of its trials of tolerance, if it has any. */
  trials: Scores[];
}

async function scoreFolds(
  session: Session,
  repeats: RowSplit[][],
  examined: Map<number, HeldExamination>,
): Promise<{ samples: ScoredSample[]; spectra: Scored[] }> {
  const { rows, plan, applied } = session;
  const folds = await Promise.all(
    repeats.flatMap((splits, repeat) =>
      splits.map(async (split, fold) => {
        const firstRows = groupRows(split.held.map((row) => rows.samples[row])).map(([first]) => split.held[first]);
        const probed = firstRows.map((row) => {
          const { aligned, mean, undisturbed, trials } = examined.get(rows.samples[row]) as HeldExamination;
          return {
            aligned: aligned ? [aligned] : [],
            singles: [mean, undisturbed, ...(repeat === 0 ? trials : [])].map((spectrum) => [spectrum]),
          };
        });
        const samples = probed.flatMap(({ aligned, singles }) => [...aligned, ...singles]);
        const input = {
          plan,
          split,
          seed: session.nextSeed(),
          probes: { axis: session.spectra.axis, applied, samples },
        };
        const { scores, singleScores, probeScores } = await session.run('fold', rows, input);
        const about = (row: number): Omit<Scored, 'scores'> => ({
          repeat,
          fold,
          truth: rows.labels[row],
          patient: rows.patients[row],
          sample: rows.samples[row],
        });
        return {
          samples: probed.map(({ aligned, singles }, sample) => {
            const own = probeScores.splice(0, aligned.length).at(0) ?? scores[sample];
            const [ofMean, ofUndisturbed, ...trials] = probeScores.splice(0, singles.length);
            const undisturbed = undisturbedScores(own, ofMean, ofUndisturbed);
            return { ...about(firstRows[sample]), scores: own, undisturbed, trials };
          }),
          spectra: split.held.map((row, index) => ({ ...about(row), scores: singleScores[index] })),
        };
      }),
    ),
  );
  return { samples: folds.flatMap((fold) => fold.samples), spectra: folds.flatMap((fold) => fold.spectra) };
}

/** The folds, and what the guard makes of their held-out samples. None of it depends on the recipe. */
interface Preparation {
  positive: string;
  operatingPoint: OperatingPoint;
  repeats: RowSplit[][];
  examined: HeldOutExaminations;
}

export async function prepareValidation(session: Session, options: ValidationOptions): Promise<Preparation> {
  const { study, random } = session;
  const { classes, rows, cohort } = study;
  const positive = positiveClass(classes, options.positive);
  const operatingPoint = parseOperatingPoint(options);
  const repeatCount = new Set(rows.patients).size < ONE_REPEAT_FROM ? REPEATS : 1;
  const repeats =
    options.folds?.map((given) => givenSplits(study, given)) ??
    range(repeatCount).map(() => rowSplits(assignFolds(rows, FOLDS, random)));
  const examined = await examineHeldOut(session, repeats[0], options.context?.technique ?? techniqueOf(cohort));
  return { positive, operatingPoint, repeats, examined };
}

/** Nested validation: each fold's model is tuned and fitted on the other patients alone. */
export async function validateByPatient(
  session: Session,
  { positive, operatingPoint, repeats, examined }: Preparation,
  options: ValidationOptions,
): Promise<Validation> {
  const { study, random } = session;
  const { classes, rows } = study;
  const patients = new Set(rows.patients).size;
  const [{ samples, spectra }, bySpectrum, confounders] = await Promise.all([
    scoreFolds(session, repeats, examined.bySample),
    options.folds || patients === rows.values.length ? null : scoreBySpectrum(session, FOLDS),
    // The audit reads the whole cohort, which is not in shared memory, so it runs here while the workers are busy.
    Promise.resolve().then(() => auditConfounders(study.cohort, rows.patients, seededRandom(session.seed))),
  ]);

  const calibrate = (cases: Scored[]): Calibrator =>
    fitCalibrator(
      { classCount: classes.length, truth: cases.map(({ truth }) => truth), scores: cases.map(({ scores }) => scores) },
      cases.length / new Set(cases.map(({ patient }) => patient)).size,
    );
  const blind = crossFit(samples, calibrate);
  const weigh = (scores: Scores, index: number): number[] | null => scores && probabilitiesOf(blind[index], scores);
  const tolerances = measureTolerances(
    examined.usual,
    samples.flatMap(({ trials }, index) => (trials.length > 0 ? [trials.map((scores) => weigh(scores, index))] : [])),
  );
  const heldOut = samples.map(({ repeat, fold, truth, sample, scores, undisturbed }, index): HeldOutCase => {
    const probabilities = probabilitiesOf(blind[index], scores);
    const examination = examined.bySample.get(sample) as HeldExamination;
    const judgement = judgeSample(tolerances, {
      ...examination,
      probabilities,
      undisturbed: weigh(undisturbed, index),
    });
    const familiar = judgement.kind === 'familiar' && !examined.mixedSamples.has(sample);
    return { repeat, fold, truth, familiar, probabilities, undisturbed: familiar ? judgement.undisturbed : undefined };
  });
  const performance = performanceOf(
    heldOut,
    samples.map(({ patient }) => patient),
    random,
  );
  return {
    heldOut,
    calibration: { usual: calibrate(samples), single: calibrate(spectra) },
    tolerances,
    report: {
      protocol: 'by-patient',
      recipe: study.recipe.name,
      seed: session.seed,
      classes,
      positive,
      patients,
      patientsByClass: patientsPerClass(rows),
      samples: new Set(rows.samples).size,
      spectra: rows.values.length,
      folds: repeats[0].length,
      repeats: repeats.length,
      ...performance,
      calls: fitCallZone(heldOut, { classes, positive, patients }, operatingPoint),
      familiarRate: mean(heldOut, ({ familiar }) => Number(familiar)) ?? 0,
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
