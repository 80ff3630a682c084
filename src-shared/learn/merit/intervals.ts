import { groups, quantile, range } from 'd3-array';
import type { Random } from '../../random.ts';
import { FIGURES, figuresOfDraws, type Figure, type ScoredCases } from './figures.ts';

export type Interval = [low: number, high: number];

export interface MeritIntervals extends Record<Figure, Interval> {
  /** Sensitivity and specificity of each class against the rest. */
  byClass: { recall: Interval; specificity: Interval }[];
}

const RESAMPLES = 1000;
const TAIL = 0.025;

/**
 * 95% percentile intervals from resampling whole patients, within each class so that none goes missing.
 * `patients[i]` owns case i; a patient's samples, spectra and repeats of the validation are all drawn together.
 */
export function patientIntervals(
  cases: ScoredCases,
  patients: ArrayLike<string | number>,
  random: Random,
): MeritIntervals {
  const casesByPatient = groups(range(patients.length), (i) => patients[i]).map(([, owned]) => owned);
  const strata = groups(casesByPatient, (owned) => cases.truth[owned[0]]).map(([, members]) => members);
  const score = figuresOfDraws(cases);
  const draws = range(RESAMPLES).map(() => {
    const counts = new Int32Array(patients.length);
    for (const members of strata) {
      for (let drawn = 0; drawn < members.length; drawn++) {
        for (const i of members[Math.floor(random() * members.length)]) counts[i]++;
      }
    }
    return score(counts);
  });
  const interval = (values: number[], patientCount: number): Interval => {
    // With no error among n patients every resample is perfect too, yet the true rate may be as low as 0.025^(1/n).
    const lowestIfPerfect = TAIL ** (1 / patientCount);
    return [
      Math.min(quantile(values, TAIL) ?? NaN, lowestIfPerfect),
      Math.max(quantile(values, 1 - TAIL) ?? NaN, 1 - lowestIfPerfect),
    ];
  };
  const countPatients = (has: (label: number) => boolean): number =>
    casesByPatient.filter((owned) => owned.some((i) => has(cases.truth[i]))).length;
  const overall = FIGURES.map((figure) => [
    figure,
    interval(
      draws.map((draw) => draw[figure]),
      casesByPatient.length,
    ),
  ]);
  const byClass = range(cases.classCount).map((k) => ({
    recall: interval(
      draws.map((draw) => draw.byClass[k].recall),
      countPatients((label) => label === k),
    ),
    specificity: interval(
      draws.map((draw) => draw.byClass[k].specificity),
      countPatients((label) => label !== k),
    ),
  }));
  return { ...(Object.fromEntries(overall) as Record<Figure, Interval>), byClass };
}
