// node test/bench/held-out-calls.ts [--seeds N] [--cohort NAME]... [RECIPE...]
// Trains on two thirds of the patients and screens the rest, until each has been screened once for each seed.
import { parseArgs } from 'node:util';
import { extent, mean, range, shuffler, sort } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { testModel } from '../../src-shared/learn/validation/frozen-model.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { builtIn, keepRows, sharedCohort } from '../support/cohorts.ts';

const COHORTS = ['covid-saliva-ftir-wood', 'covid-serum-raman-yin', 'covid-saliva-raman-milan'];
const PARTS = 3;

const { values: options, positionals: recipes } = parseArgs({
  allowPositionals: true,
  options: { seeds: { type: 'string', default: '5' }, cohort: { type: 'string', multiple: true, default: COHORTS } },
});

const isFamiliar = ({ status }) => status === 'called' || status === 'indeterminate';
const isCalled = ({ status }) => status === 'called';
const isWrong = ({ probabilities, label }) => Object.values(probabilities).some((p) => p > probabilities[label]);
const share = (results, test) => mean(results, (result) => Number(test(result)));

/** Deals the patients of each class evenly. */
function dealParts({ rows }, seed) {
  const labelOf = new Map(rows.map(({ patient, label }) => [patient, label]));
  const patients = sort(shuffler(seededRandom(seed))([...labelOf.keys()]), (patient) => labelOf.get(patient));
  return new Map(patients.map((patient, index) => [patient, index % PARTS]));
}

async function screenEveryone(cohort, recipe, seed) {
  const partOf = dealParts(cohort, seed);
  const [results, reported] = [[], []];
  for (const part of range(PARTS)) {
    const side = (held) => keepRows(cohort, ({ patient }) => (partOf.get(patient) === part) === held);
    const model = await train(side(false), builtIn(recipe), { seed });
    reported.push(model.report.calls.callRate.value);
    results.push(...testModel(model, side(true)).results);
  }
  return {
    Familiar: share(results, isFamiliar),
    'Reported call rate': mean(reported),
    Called: share(results, isCalled),
    'Error among calls': share(results.filter(isCalled), isWrong),
    'Error if forced': share(results.filter(isFamiliar), isWrong),
  };
}

function spread(shares) {
  const [middle, low, high] = [mean(shares), ...extent(shares)].map((each) => Math.round(100 * each));
  return Number.isNaN(middle) ? 'none' : `${middle}% (${low} to ${high})`;
}

const printRow = (cells) => console.log(`| ${cells.join(' | ')} |`);

let hasHeading = false;
for (const name of options.cohort) {
  const cohort = await sharedCohort(name);
  for (const recipe of recipes.length > 0 ? recipes : ['auto', 'pls-da']) {
    const runs = [];
    for (const seed of range(1, Number(options.seeds) + 1)) runs.push(await screenEveryone(cohort, recipe, seed));
    const figures = Object.keys(runs[0]);
    const heading = ['Cohort', 'Recipe', ...figures];
    if (!hasHeading) [heading, heading.map(() => '---')].forEach(printRow);
    hasHeading = true;
    printRow([name, recipe, ...figures.map((figure) => spread(runs.map((run) => run[figure])))]);
  }
}
