import { groups, mean, range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { figuresOfDraws, figuresOfMerit, type ScoredCases } from '../merit/figures.ts';
import { patientIntervals } from '../merit/intervals.ts';
import { type Calibrator, logOdds, probabilitiesOf } from '../validation/calibration.ts';
import { crossFit, type HeldOutCase } from '../validation/held-out.ts';
import { fitClassFusion } from './fit-fusion.ts';
import { type Fusion, joinCalibrator } from './fusion.ts';
import type { Predictor } from './predictors.ts';
import { compareModels, type Scorer } from './resampling.ts';
import type { StudyVariables } from './study-variables.ts';
import type { Subgroup } from './subgroups.ts';
import type { VariablesReport } from './variables-report.ts';
import { variablesWarnings } from './variables-wording.ts';

interface Case extends Pick<HeldOutCase, 'repeat' | 'fold' | 'truth'> {
  patient: number;
  sample: number;
  scores: Float64Array;
}

/** The AUROC, for any one class, from which a predictor is more likely the diagnosis itself than a sign of it. */
const GIVE_AWAY = 0.95;

const scoredCases = (cases: Case[], scores: number[][], some: number[] = range(cases.length)): ScoredCases => ({
  classCount: scores[0].length,
  truth: some.map((i) => cases[i].truth),
  scores: some.map((i) => scores[i]),
});

/** The mean over the folds that hold every class, as in the rest of the report. */
function aurocScorer(cases: Case[], probabilities: number[][]): Scorer {
  const complete = groups(cases.keys(), (i) => `${cases[i].repeat} ${cases[i].fold}`)
    .map(([, fold]) => fold)
    .filter((fold) => new Set(fold.map((i) => cases[i].truth)).size === probabilities[0].length);
  const parts = (complete.length > 0 ? complete : [range(cases.length)]).map((part) => ({
    part,
    score: figuresOfDraws(scoredCases(cases, probabilities, part)),
  }));
  return (counts) => mean(parts, ({ part, score }) => score(part.map((i) => counts[i])).auroc) ?? NaN;
}

function accuracyScorer(cases: Case[], probabilities: number[][]): Scorer {
  const score = figuresOfDraws(scoredCases(cases, probabilities));
  return (counts) => score(counts).balancedAccuracy;
}

function describeSubgroup(
  { column, group, samples }: Subgroup,
  cases: Case[],
  probabilities: number[][],
  positive: number,
): VariablesReport['subgroups'][number] {
  const members = range(cases.length).filter((i) => samples.has(cases[i].sample));
  const patients = members.map((i) => cases[i].patient);
  const scored = scoredCases(cases, probabilities, members);
  const found = figuresOfMerit(scored).byClass[positive];
  const intervals = patientIntervals(scored, patients, seededRandom(0)).byClass[positive];
  const figures = [
    { figure: 'sensitivity' as const, value: found.recall, interval: intervals.recall },
    { figure: 'specificity' as const, value: found.specificity, interval: intervals.specificity },
    { figure: 'auroc' as const, value: found.auroc, interval: intervals.auroc },
  ].filter(({ value, interval }) => [value, ...interval].every(Number.isFinite));
  return { column, group, patients: new Set(patients).size, figures };
}

interface Joined {
  /** For each case, with its predictors if there are any, and learnt without its fold. */
  calibrators: Calibrator[];
  fusion?: Fusion;
  report: VariablesReport;
  warnings: string[];
}

/** Joins held-out spectral scores with the cohort's predictors, and reports on its further columns. */
export function joinClasses<Scored extends Case>(
  { roles, predictors, values, subgroups }: StudyVariables,
  cases: Scored[],
  calibrate: (cases: Scored[]) => Calibrator,
  positive: number,
): Joined {
  const fuse = (used: Predictor[], training: Scored[], calibrator: Calibrator): Fusion =>
    fitClassFusion(
      used,
      training.map((each) => ({ ...each, values: values[each.sample], odds: logOdds(calibrator, each.scores) })),
    );
  const joinedBlind = (used: Predictor[], calibrateOn: typeof calibrate): Calibrator[] =>
    crossFit(cases, (others) => {
      const calibrator = calibrateOn(others);
      return { calibrator, fusion: used.length > 0 && fuse(used, others, calibrator) };
    }).map(({ calibrator, fusion }, i) =>
      fusion ? joinCalibrator(fusion, calibrator, values[cases[i].sample]) : calibrator,
    );
  const weigh = (calibrators: Calibrator[]): number[][] =>
    cases.map(({ scores }, i) => probabilitiesOf(calibrators[i], scores));
  const deafToSpectra = (): Calibrator => ({ slope: 0, reach: 1, offsets: Array.from(cases[0].scores, () => 0) });
  const clinical = (used: Predictor[]): number[][] => weigh(joinedBlind(used, deafToSpectra));

  const calibrators = joinedBlind(predictors, calibrate);
  const combined = weigh(calibrators);
  const bySubgroup = subgroups.map((subgroup) => describeSubgroup(subgroup, cases, combined, positive));
  if (predictors.length === 0)
    return { calibrators, report: { roles, comparison: [], subgroups: bySubgroup }, warnings: [] };

  const models = [clinical(predictors), weigh(joinedBlind([], calibrate)), combined];
  const patients = cases.map(({ patient }) => patient);
  const scorers = (scorer: typeof aurocScorer): Scorer[] => models.map((each) => scorer(cases, each));
  const comparison = [
    compareModels('auroc', patients, scorers(aurocScorer)),
    compareModels('balancedAccuracy', patients, scorers(accuracyScorer)),
  ];
  const giveAways = predictors
    .filter((each) =>
      figuresOfMerit(scoredCases(cases, clinical([each]))).byClass.some(({ auroc }) => auroc >= GIVE_AWAY),
    )
    .map(({ name }) => name);
  const report = { roles, comparison, subgroups: bySubgroup };
  return {
    calibrators,
    fusion: fuse(predictors, cases, calibrate(cases)),
    report,
    warnings: variablesWarnings(report, giveAways, 'class'),
  };
}
