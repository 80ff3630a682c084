// npx node test/bench/auto-accuracy.ts: the recipe auto on each cohort's fixed folds. Build first.
import { mean } from 'd3-array';
import { amideJson } from '../support/cli.ts';
import { sharedPath } from '../support/shared-data.ts';

/** The balanced accuracy that `peer accuracy` prints for each. */
const PEER = {
  'covid-saliva-ftir-wood': 0.76,
  'covid-serum-raman-yin': 0.821,
  'covid-saliva-raman-milan': 0.773,
  'olive-oil-atr-ftir-quadram': 0.911,
  'tablets-nir-dyrby': 0.875,
  'meat-nir-tecator': 0.99,
};

const printRow = (name, ...figures) =>
  console.log(`| ${[name, ...figures.map((figure) => figure.toFixed(3))].join(' | ')} |`);

console.log("| Cohort | Peer's balanced error | auto's | auto's AUROC |\n| --- | --- | --- | --- |");
const rows = [];
for (const [name, peer] of Object.entries(PEER)) {
  const file = (base) => sharedPath('cohorts', name, base);
  const { balancedAccuracy, auroc } = await amideJson(
    'validate',
    file('spectra.csv'),
    '--recipe',
    'auto',
    '--folds',
    file('folds.csv'),
  );
  rows.push([1 - peer, 1 - balancedAccuracy, auroc]);
  printRow(name, ...rows.at(-1));
}
printRow('Mean of the first five', ...[0, 1, 2].map((column) => mean(rows.slice(0, 5), (row) => row[column])));
