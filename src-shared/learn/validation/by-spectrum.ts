import { sum } from 'd3-array';
import { figuresOfMerit, type ScoredCases } from '../merit/figures.ts';
import { asSingleSpectra } from '../rows.ts';
import { assignFolds, leakedRows, rowSplits, type RowSplit } from './folds.ts';
import type { ValidationReport } from './report.ts';
import type { Session } from './session.ts';
import type { SharedRows } from './shared-rows.ts';
import type { FoldResult, TaskInput } from './tasks.ts';

/** Held-out spectra, each scored on its own. */
export interface SpectrumScores {
  cases: ScoredCases;
  results: FoldResult[];
  testSpectra: number;
  testSpectraWithPatientInTraining: number;
}

/** `patients` are the true ones, whatever `rows` pretends. */
export async function scoreSpectra(
  session: Session,
  rows: SharedRows,
  splits: RowSplit[],
  fit: Omit<TaskInput<'fold'>, 'split' | 'seed'>,
  patients: Int32Array = session.rows.patients,
): Promise<SpectrumScores> {
  const results = await Promise.all(
    splits.map((split) => session.run('fold', rows, { ...fit, split, seed: session.nextSeed() })),
  );
  const truth = splits.flatMap(({ held }) => held.map((row) => rows.labels[row]));
  return {
    cases: { classCount: rows.classCount, truth, scores: results.flatMap(({ singleScores }) => singleScores) },
    results,
    testSpectra: truth.length,
    testSpectraWithPatientInTraining: sum(splits, (split) => leakedRows(split, patients)),
  };
}

/** What the recipe would appear to score if replicates were mistaken for patients. */
export async function scoreBySpectrum(session: Session, folds: number): Promise<ValidationReport['bySpectrum']> {
  const rows = asSingleSpectra(session.rows);
  const splits = rowSplits(assignFolds(rows, folds, session.random));
  const { cases, testSpectra, testSpectraWithPatientInTraining } = await scoreSpectra(session, rows, splits, {
    plan: session.plan,
  });
  const { accuracy, balancedAccuracy } = figuresOfMerit(cases);
  return { accuracy, balancedAccuracy, testSpectra, testSpectraWithPatientInTraining };
}
