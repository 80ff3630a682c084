import { deviation, range, sum } from 'd3-array';
import { crossFit, type HeldOutCase } from '../validation/held-out.ts';
import { fitQuantityFusion } from './fit-fusion.ts';
import { type Fusion, joinValue } from './fusion.ts';
import type { Predictor } from './predictors.ts';
import { compareModels, resampled, type Scorer } from './resampling.ts';
import type { StudyVariables } from './study-variables.ts';
import type { Subgroup } from './subgroups.ts';
import type { VariablesReport } from './variables-report.ts';
import { variablesWarnings } from './variables-wording.ts';

interface Case extends Pick<HeldOutCase, 'repeat' | 'fold'> {
  patient: number;
  sample: number;
  reference: number;
  predicted: number;
}

/** The R² from which a predictor is more likely the reference value itself than a sign of it. */
const GIVE_AWAY = 0.95;

const meanOf =
  (values: number[]): Scorer =>
  (counts) =>
    sum(values, (value, i) => value * counts[i]) / sum(counts);

function rmseOf(errors: number[]): Scorer {
  const meanSquare = meanOf(errors.map((error) => error ** 2));
  return (counts) => Math.sqrt(meanSquare(counts));
}

function describeSubgroup(
  { column, group, samples }: Subgroup,
  cases: Case[],
  errors: number[],
): VariablesReport['subgroups'][number] {
  const members = range(cases.length).filter((i) => samples.has(cases[i].sample));
  const [patients, own] = [members.map((i) => cases[i].patient), members.map((i) => errors[i])];
  const count = new Set(patients).size;
  const figures = [
    { figure: 'rmse' as const, ...resampled(patients, rmseOf(own)) },
    { figure: 'bias' as const, ...resampled(patients, meanOf(own)) },
  ];
  // Resampling fewer patients than this would show none of their luck.
  return { column, group, patients: count, figures: count >= 5 ? figures : [] };
}

interface Joined {
  /** For each case, what becomes of a spectral value with its predictors, as learnt without its fold. */
  joins: ((spectral: number) => number)[];
  fusion?: Fusion;
  report: VariablesReport;
  warnings: string[];
}

/** Joins held-out spectral values with the cohort's predictors, and reports on its further columns. */
export function joinQuantity({ roles, predictors, values, subgroups }: StudyVariables, given: Case[]): Joined {
  const cases = given.map((each) => ({ ...each, values: values[each.sample] }));
  const joinedBlind = (used: Predictor[], some: typeof cases): Joined['joins'] =>
    crossFit(some, (others) => used.length > 0 && fitQuantityFusion(used, others)).map(
      (fusion, i) => (spectral) => (fusion ? joinValue(fusion, spectral, some[i].values) : spectral),
    );
  const errorsOf = (used: Predictor[], some: typeof cases): number[] =>
    joinedBlind(used, some).map((join, i) => join(some[i].predicted) - some[i].reference);

  const joins = joinedBlind(predictors, cases);
  const combined = errorsOf(predictors, cases);
  const bySubgroup = subgroups.map((subgroup) => describeSubgroup(subgroup, cases, combined));
  if (predictors.length === 0) return { joins, report: { roles, comparison: [], subgroups: bySubgroup }, warnings: [] };

  const withoutSpectra = cases.map((each) => ({ ...each, predicted: 0 }));
  const models = [errorsOf(predictors, withoutSpectra), errorsOf([], cases), combined];
  const patients = cases.map(({ patient }) => patient);
  const variance = (deviation(cases, ({ reference }) => reference) ?? 0) ** 2;
  const giveAways = predictors
    .filter(
      (each) =>
        sum(errorsOf([each], withoutSpectra), (error) => error ** 2) / cases.length <= (1 - GIVE_AWAY) * variance,
    )
    .map(({ name }) => name);
  const report = { roles, comparison: [compareModels('rmse', patients, models.map(rmseOf))], subgroups: bySubgroup };
  return {
    joins,
    fusion: fitQuantityFusion(predictors, cases),
    report,
    warnings: variablesWarnings(report, giveAways, 'value'),
  };
}
