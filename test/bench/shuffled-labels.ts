// node test/bench/shuffled-labels.ts [RECIPE...]: with labels shuffled between patients, validation must stay at chance.
import { deviation, mean, range } from 'd3-array';
import { validate } from '../../src-main/analysis/training/training.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { keepRows, shuffledBetweenPatients, sharedCohort } from '../support/cohorts.ts';

const SHUFFLES = 10;

const saliva = await sharedCohort('covid-saliva-ftir-wood');
const someSerum = keepRows(
  await sharedCohort('covid-serum-raman-yin'),
  ({ patient }) => Number(patient.slice(1)) % 3 === 0,
);

const asked = process.argv.slice(2);
console.log(
  '| Recipe | Cohort | Chance | Balanced accuracy | Standard error | Verdict |\n| --- | --- | --- | --- | --- | --- |',
);
for (const recipe of BUILT_IN_RECIPES.filter(({ name }) => asked.length === 0 || asked.includes(name))) {
  const [name, cohort] =
    recipe.name === 'gwo-svm-raman' ? ['serum, every third patient', someSerum] : ['saliva', saliva];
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
