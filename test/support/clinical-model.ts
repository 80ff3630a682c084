import { train } from '../../src-main/analysis/training/training.ts';
import { PLS_DA } from '../../src-shared/learn/recipes/papers.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { SEPARATION } from './review.ts';

/** Simulated patients whose CRP runs from 1 to 20 if they are negative, and from 11 to 30 if they are positive. */
export function cohortWithVariables(patients = 30) {
  const cohort = simulateCohort({ protocol: 'saliva-slide', patients, seed: 1, separation: SEPARATION });
  const ids = [...new Set(cohort.rows.map(({ patient }) => patient))];
  for (const row of cohort.rows) {
    const k = ids.indexOf(row.patient);
    row.extras = { CRP: String(1 + ((7 * k) % 20) + (row.label === 'positive' ? 10 : 0)), sex: k % 3 ? 'F' : 'M' };
  }
  return cohort;
}

let file;

/** The file of a model that needs each sample's CRP and sex. */
export function clinicalModel() {
  const roles = ['CRP', 'sex'].map((name) => ({ name, role: 'predictor' }));
  file ??= train({ ...cohortWithVariables(), roles }, PLS_DA, { positive: 'positive', threads: 1 }).then(
    JSON.stringify,
  );
  return file;
}
