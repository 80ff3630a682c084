import { train } from '../../src-main/analysis/training/training.ts';
import { PLS_DA } from '../../src-shared/learn/recipes/papers.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { SEPARATION } from './review.ts';

const models = new Map();

/** The file of a model of simulated patients. `swapped` gives one that makes the opposite calls. */
export function salivaModel({ patients = 30, swapped = false, simulated = true } = {}) {
  const key = [patients, swapped, simulated].join();
  if (!models.has(key)) {
    const cohort = {
      ...simulateCohort({ protocol: 'saliva-slide', patients, seed: 1, separation: SEPARATION }),
      simulated,
    };
    if (swapped) for (const row of cohort.rows) row.label = row.label === 'positive' ? 'negative' : 'positive';
    models.set(key, train(cohort, PLS_DA, { positive: 'positive', threads: 1 }).then(JSON.stringify));
  }
  return models.get(key);
}
