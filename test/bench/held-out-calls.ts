// node test/bench/held-out-calls.ts [RECIPE...]: trains on two thirds of the patients and screens the rest, three times over.
import { range } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { testModel } from '../../src-shared/learn/validation/frozen-model.ts';
import { builtIn, keepRows, sharedCohort } from '../support/cohorts.ts';

const COHORTS = ['covid-saliva-ftir-wood', 'covid-serum-raman-yin', 'covid-saliva-raman-milan'];
const PARTS = 3;

const share = (results, test) =>
  results.length > 0 ? `${Math.round((100 * results.filter(test).length) / results.length)}%` : 'none';
const likeliest = ({ probabilities }) =>
  Object.keys(probabilities).reduce((a, b) => (probabilities[b] > probabilities[a] ? b : a));

console.log(
  '| Cohort | Recipe | Familiar | Called | Error among calls | Error if forced |\n| --- | --- | --- | --- | --- | --- |',
);
for (const name of COHORTS) {
  const cohort = await sharedCohort(name);
  const patients = [...new Set(cohort.rows.map(({ patient }) => patient))];
  for (const recipe of process.argv.length > 2 ? process.argv.slice(2) : ['auto', 'pls-da']) {
    const results = [];
    for (const part of range(PARTS)) {
      const side = (held) => keepRows(cohort, ({ patient }) => (patients.indexOf(patient) % PARTS === part) === held);
      results.push(...testModel(await train(side(false), builtIn(recipe), {}), side(true)).results);
    }
    const familiar = ({ status }) => status !== 'unfamiliar';
    const called = ({ status }) => status === 'called';
    const wrong = (result) => likeliest(result) !== result.label;
    const figures = [
      share(results, familiar),
      share(results, called),
      share(results.filter(called), wrong),
      share(results.filter(familiar), wrong),
    ];
    console.log(`| ${[name, recipe, ...figures].join(' | ')} |`);
  }
}
