import { extent, groups, mean, variance } from 'd3-array';
import type { Quantity } from '../../quantity.ts';
import { measureTolerances, type Tolerance } from '../guard/tolerances.ts';
import type { Scores } from '../guard/scoring.ts';
import { groupRows } from '../rows.ts';
import {
  type HeldOutScores,
  type Preparation,
  scoreHeldOut,
  type ScoredSample,
} from '../validation/held-out-scores.ts';
import { crossFit } from '../validation/held-out.ts';
import type { Session } from '../validation/session.ts';
import { type ErrorModel, fitErrorModel, type Prediction, predictionInterval } from './error-model.ts';
import { errorsOf, type HeldOutValue, quantityFiguresOf } from './figures.ts';
import { allowingForDisturbance, answerOfValue, judgeValue } from './judge-value.ts';
import { quantityObjections, type QuantityReport } from './report.ts';

/** The report, and what a model takes from the held-out patients. */
export interface QuantityValidation {
  report: QuantityReport;
  heldOut: HeldOutValue[];
  error: ErrorModel;
  tolerances: Tolerance[];
}

function varianceBetweenReplicates(spectra: HeldOutScores['spectra']): number {
  const samples = groups(spectra, ({ repeat, sample }) => `${repeat} ${sample}`);
  return mean(samples, ([, replicates]) => variance(replicates, ({ scores }) => scores[0])) ?? 0;
}

/** Nested validation, as for classes. No patient helps to set the width of their own interval. */
export async function validateQuantity(
  session: Session,
  preparation: Preparation,
  quantity: Quantity,
  references: Float64Array,
): Promise<QuantityValidation> {
  const { rows, classes, usualReplicates, warnings } = session.study;
  const { samples, spectra, about } = await scoreHeldOut(session, preparation);
  const rowsOfSample = new Map(groupRows(rows.samples).map((members) => [rows.samples[members[0]], members]));
  const predictionOf = ({ row, scores }: ScoredSample): Prediction => ({
    reference: references[row],
    predicted: scores[0],
  });
  const betweenReplicates = varianceBetweenReplicates(spectra);
  const fitError = (cases: ScoredSample[]): ErrorModel =>
    fitErrorModel(cases.map(predictionOf), new Set(cases.map(({ patient }) => patient)).size, betweenReplicates);
  const blind = crossFit(samples, fitError);

  const { rmse } = errorsOf(samples.map(predictionOf));
  const answerOf = (scores: Scores): number[] | null => answerOfValue(scores, rmse);
  const tolerances = measureTolerances(
    preparation.examined.usual,
    samples.flatMap(({ trials }) => (trials.length > 0 ? [trials.map(answerOf)] : [])),
  );
  const heldOut = samples.map((scored, index): HeldOutValue => {
    const { repeat, fold, sample, scores, undisturbed, examination, isMixed } = scored;
    const judgement = judgeValue(tolerances, {
      ...examination,
      answer: answerOf(scores),
      undisturbed: answerOf(undisturbed),
    });
    const replicates = rowsOfSample.get(sample)?.length ?? usualReplicates;
    const interval = predictionInterval(blind[index], scores[0], replicates, usualReplicates);
    return {
      ...{ repeat, fold, ...predictionOf(scored) },
      interval: allowingForDisturbance(interval, judgement, rmse),
      familiar: judgement.kind === 'familiar' && !isMixed,
    };
  });
  const owners = samples.map(({ patient }) => patient);
  const found = { ...about, ...quantityFiguresOf(heldOut, owners, session.random) };
  return {
    heldOut,
    error: fitError(samples),
    tolerances,
    report: {
      ...found,
      quantity,
      validatedRange: extent(references) as [number, number],
      bands: classes,
      warnings: [...warnings, ...quantityObjections(found)],
    },
  };
}
