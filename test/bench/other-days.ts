// npx node test/bench/other-days.ts FOLDER...: the recipe auto on the tables that `peer drift COHORT FOLDER SEED` writes. Build first.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { groups, max, mean } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { testModel } from '../../src-shared/learn/validation/frozen-model.ts';
import { builtIn } from '../support/cohorts.ts';

/** Every seed of a cohort has the same training tables. */
const models = new Map();

async function modelOf(table) {
  const digest = createHash('sha256').update(readFileSync(table)).digest('hex');
  if (!models.has(digest)) models.set(digest, await train(await loadCohort(table), builtIn('auto'), {}));
  return models.get(digest);
}

/** The results of each day, with those as measured first. A patient's ID ends in -D and the day. */
async function resultsByDay(folder) {
  const results = [];
  for (const name of readdirSync(folder).filter((name) => name.startsWith('train-'))) {
    const model = await modelOf(join(folder, name));
    results.push(...testModel(model, await loadCohort(join(folder, name.replace('train', 'test')))).results);
  }
  return groups(results, ({ patient }) => Number(/-D(\d+)$/.exec(patient)[1]))
    .sort(([a], [b]) => a - b)
    .map(([, day]) => day);
}

/** A declined sample has equal probabilities, so it counts as a guess among the classes. */
function chanceOfError({ probabilities, label }) {
  const highest = max(Object.values(probabilities));
  const likeliest = Object.keys(probabilities).filter((name) => probabilities[name] === highest);
  return likeliest.includes(label) ? 1 - 1 / likeliest.length : 1;
}

const balancedError = (day) =>
  mean(
    groups(day, ({ label }) => label),
    ([, results]) => mean(results, chanceOfError),
  );
const declined = (day) => mean(day, ({ status }) => Number(status === 'unfamiliar' || status === 'invalid'));
const wrongCalls = (day) => mean(day, ({ call, label }) => Number(call !== null && call !== label));

const printRow = (name, figures) => console.log(`| ${[name, ...figures.map((each) => each.toFixed(3))].join(' | ')} |`);

const folders = process.argv.slice(2);
if (folders.length === 0) throw new Error('Name one or more folders that `peer drift` wrote.');
console.log(
  '| Tables | Error as measured | On other days | Declined as measured | On other days | Most added wrong calls |',
);
console.log('| --- | --- | --- | --- | --- | --- |');
const rows = [];
for (const folder of folders) {
  const [measured, ...others] = await resultsByDay(folder);
  rows.push([
    ...[balancedError, declined].flatMap((figure) => [figure(measured), mean(others, figure)]),
    max(others, wrongCalls) - wrongCalls(measured),
  ]);
  printRow(basename(folder), rows.at(-1));
}
printRow(
  'Mean',
  rows[0].map((_, column) => mean(rows, (row) => row[column])),
);
