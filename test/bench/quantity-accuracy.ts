// npx node test/bench/quantity-accuracy.ts [auto] [transfer] [classes]: the tables of docs/regression.md and transfer.md. Build first.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mean, sum } from 'd3-array';
import { amideJson } from '../support/cli.ts';
import { sharedPath } from '../support/shared-data.ts';
import { transferFolds, writeFold } from '../support/transfer.ts';

/** The RMSE that `peer quantify` prints, and the `best` of `peer transfer`. */
const TASKS = [
  { set: 'mixtures-raman-lange', column: 'glucose', peer: 2.06, moved: 3.11 },
  { set: 'mixtures-raman-lange', column: 'acetate', peer: 0.209, moved: 0.416 },
  { set: 'corn-nir-cargill', column: 'protein', peer: 0.0595, moved: 0.14 },
  { set: 'corn-nir-cargill', column: 'oil', peer: 0.0165, moved: 0.0854 },
  { set: 'meat-nir-tecator', column: 'fat', peer: 0.533 },
];

const printRow = (...cells) =>
  console.log(`| ${cells.map((cell) => (typeof cell === 'number' ? cell.toPrecision(3) : cell)).join(' | ')} |`);
const printMean = (ratios) => console.log(`Geometric mean: ${Math.exp(mean(ratios, Math.log)).toFixed(3)}\n`);

async function auto() {
  printRow('Task', 'Peer', 'auto', 'Ratio', 'Intervals hold', 'Familiar');
  const ratios = [];
  for (const { set, column, peer } of TASKS) {
    const [spectra, folds] = ['spectra.csv', 'folds.csv'].map((file) => sharedPath('quantities', set, file));
    const { rmse, coverage, familiarRate } = await amideJson(
      'validate',
      spectra,
      '--quantity',
      column,
      '--folds',
      folds,
    );
    ratios.push(rmse / peer);
    printRow(column, peer, rmse, rmse / peer, coverage, familiarRate);
  }
  printMean(ratios);
}

/** For each fold, what the transfer expected, and what the moved model then did on the second instrument. */
async function moveInFolds(set, column, { asClasses }) {
  const folder = mkdtempSync(join(tmpdir(), 'amide-transfer-'));
  const [model, moved] = ['model.json', 'moved.json'].map((name) => join(folder, name));
  const found = [];
  for (const fold of transferFolds(set)) {
    const { train, standards, test } = writeFold(folder, set, fold, asClasses && column);
    await amideJson('train', train, ...(asClasses ? ['--positive', 'high'] : ['--quantity', column]), '--out', model);
    const said = await amideJson('transfer', train, standards, '--model', model, '--out', moved);
    found.push({ said, tested: await amideJson('validate', test, '--model', moved), size: fold.test.length });
  }
  rmSync(folder, { recursive: true });
  const pooled = (figure) => sum(found, (fold) => fold.size * figure(fold)) / sum(found, ({ size }) => size);
  return { pooled, good: `${found.filter(({ said }) => said.isGoodEnough).length} of ${found.length}` };
}

async function transfer() {
  printRow('Task', "Peer's best", 'Amide', 'Ratio', 'Expected', 'Intervals hold', 'Familiar', 'Good enough');
  const ratios = [];
  for (const { set, column, moved } of TASKS.filter((task) => task.moved)) {
    const { pooled, good } = await moveInFolds(set, column, { asClasses: false });
    const [rmse, expected] = ['tested', 'said'].map((side) => Math.sqrt(pooled((fold) => fold[side].rmse ** 2)));
    const [coverage, familiar] = ['coverage', 'familiarRate'].map((figure) => pooled(({ tested }) => tested[figure]));
    ratios.push(rmse / moved);
    printRow(column, moved, rmse, rmse / moved, expected, coverage, familiar, good);
  }
  printMean(ratios);
}

async function classes() {
  printRow('Split at the median', 'First instrument', 'Expected', 'Second instrument', 'Familiar', 'Good enough');
  const [{ set, column }] = TASKS;
  const { pooled, good } = await moveInFolds(set, column, { asClasses: true });
  const accuracies = [
    ({ said }) => said.onFirstInstrument,
    ({ said }) => said.expected,
    ({ tested }) => tested.balancedAccuracy,
  ];
  printRow(
    column,
    ...accuracies.map(pooled),
    pooled(({ tested }) => mean(tested.results, ({ status }) => status !== 'unfamiliar')),
    good,
  );
}

const TABLES = { auto, transfer, classes };
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(TABLES)) await TABLES[name]();
