import { type Findings, type Judgement, judgeSample } from '../guard/judge.ts';
import type { Scores } from '../guard/scoring.ts';
import { swayBetween, TOLERATED_SWAY, type Tolerance } from '../guard/tolerances.ts';
import type { Interval } from '../merit/intervals.ts';

/** In RMSEs. */
const LEAST_RESPONSE = 0.1;

/** A value on the guard's scale, on which a disturbance is tolerated while it moves the value by less than the RMSE. */
export function answerOfValue(scores: Scores, rmse: number): number[] | null {
  return scores && [(scores[0] * TOLERATED_SWAY) / (rmse || Number.EPSILON)];
}

export function judgeValue(tolerances: Tolerance[], findings: Findings): Judgement {
  return judgeSample(tolerances, findings, (a, b) => swayBetween(a, b) < LEAST_RESPONSE * TOLERATED_SWAY);
}

/** Usual disturbances are part of the error already. With an unusual one, the interval must hold without it too. */
export function allowingForDisturbance([low, high]: Interval, judgement: Judgement, rmse: number): Interval {
  const shift = ((judgement.unusualSway?.[0] ?? 0) * rmse) / TOLERATED_SWAY;
  return [low + Math.min(0, shift), high + Math.max(0, shift)];
}
