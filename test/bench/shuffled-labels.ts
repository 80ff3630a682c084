// node test/bench/shuffled-labels.ts [RECIPE...]: with labels shuffled between patients, validation must stay at chance.
import { deviation, mean, range } from 'd3-array';
import { validate } from '../../src-main/analysis/training/training.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { shuffledBetweenPatients, sharedCohort } from '../support/cohorts.ts';

const SHUFFLES = 10;

const asked = process.argv.slice(2);
console.log(
  '| Recipe | Cohort | Chance | Balanced accuracy | Standard error | Verdict |\n| --- | --- | --- | --- | --- | --- |',
);
for (const recipe of BUILT_IN_RECIPES.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
  const name = recipe.name === 'gwo-svm-raman' ? 'covid-serum-raman-yin' : 'covid-saliva-ftir-wood';
  const cohort = await sharedCohort(name);
  const scores = [];
  for (const seed of range(1, SHUFFLES + 1)) {
    scores.push((await validate(shuffledBetweenPatients(cohort, seed), recipe, { seed })).balancedAccuracy);
  }
  const chance = 1 / new Set(cohort.rows.map(({ label }) => label)).size;
  const error = deviation(scores) / Math.sqrt(SHUFFLES);
  const atChance = mean(scores) <= chance + 2 * error;
  if (!atChance) process.exitCode = 1;
  const figures = [chance, mean(scores), error].map((figure) => figure.toFixed(3));
  console.log(`| ${[recipe.name, name, ...figures, atChance ? 'at chance' : 'above chance'].join(' | ')} |`);
}
