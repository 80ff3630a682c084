// npx node test/bench/training-memory.ts [RECIPE...]: `amide train` on 10,000 simulated spectra of 900 points.
// It needs a build, and GNU time for the peak of resident memory.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/scratch.ts';
import { cohortTable } from './station/seed.ts';

const AMIDE = join(import.meta.dirname, '../../bin/amide.cjs');
const RECIPES =
  process.argv.length > 2 ? process.argv.slice(2) : ['pls-da', 'pls-svm', 'gwo-svm-ftir', 'dissimilarity', 'auto'];

const folder = scratchFolder();
const [cohort, model, usage] = ['cohort.csv', 'model.json', 'usage.txt'].map((name) => join(folder, name));
writeFileSync(cohort, cohortTable(3334));

console.log('| Recipe | Seconds | Peak memory (GB) |\n| --- | ---: | ---: |');
for (const recipe of RECIPES) {
  const train = [process.execPath, AMIDE, 'train', cohort, '--recipe', recipe, '--out', model];
  execFileSync('time', ['--format=%e %M', `--output=${usage}`, ...train], { stdio: 'pipe', maxBuffer: Infinity });
  const [seconds, kilobytes] = readFileSync(usage, 'utf8').split(' ').map(Number);
  console.log(`| \`${recipe}\` | ${seconds.toFixed(0)} | ${(kilobytes / 2 ** 20).toFixed(2)} |`);
}
