// npm run paper-tables: rewrites docs/paper-results.md from the cohorts in ../shared.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { median } from 'd3-array';
import { format, resolveConfig } from 'prettier';
import { validate, validateAsPaper } from '../../src-main/analysis/training/training.ts';
import { readCohortTable } from '../support/tables.ts';
import { builtIn, sharedCohort } from '../support/cohorts.ts';
import { sharedPath } from '../support/shared-data.ts';

const PAGE = join(import.meta.dirname, '../../docs/paper-results.md');
const SEEDS = [1, 2, 3, 4, 5];

const COVID = [
  { title: 'Saliva FTIR', cohort: 'covid-saliva-ftir-wood', recipe: 'gwo-svm-ftir', published: 0.9825 },
  { title: 'Serum Raman', cohort: 'covid-serum-raman-yin', recipe: 'gwo-svm-raman', published: 0.9085 },
];
const CLASSIFIERS = {
  LDA: { type: 'lda' },
  kNN: { type: 'knn' },
  'Naive Bayes': { type: 'naive-bayes' },
  'Random forest': { type: 'random-forest' },
  'SVM, grid search': { type: 'svm', tuning: 'grid' },
  'GWO-SVM': { type: 'svm' },
};
const SELECTIONS = { 'all-rows': 'All rows', 'training-rows': 'Training rows', none: 'None' };
const SHAPE_SETS = {
  Tecator: 'meat-nir-tecator',
  'Tablets NIR': 'tablets-nir-dyrby',
  'Tablets Raman': 'tablets-raman-dyrby',
  'Pork fat': 'porkfat-raman-lyndgaard',
};
const STRATEGIES = ['ENTR+CLAS', 'ENTR+DR+CLAS', 'DR+ENTR+CLAS'];
const MISLABELLED = { 'tablets-raman-dyrby': ['batch11,4,', 'batch11,5,', 'batch12,8,'] };

const table = (heading, rows) =>
  [heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n');
const figure = (value) => value.toFixed(3);
const leakOf = (report) => `${Math.round((100 * report.testSpectraWithPatientInTraining) / report.testSpectra)}%`;

/** One at a time, since each job already takes every core. */
async function inTurn(items, work) {
  const results = [];
  for (const item of items) results.push(await work(item));
  return results;
}

async function overSeeds(cohort, recipe) {
  const reports = await Promise.all(SEEDS.map((seed) => validateAsPaper(cohort, recipe, { seed })));
  const middle = (pick) => figure(median(reports, pick));
  return {
    accuracy: middle((report) => report.testAccuracy),
    auroc: middle((report) => report.figures.auroc),
    leak: leakOf(reports[0]),
  };
}

async function covidSection({ title, cohort: name, recipe: recipeName, published }) {
  console.error(title);
  const [cohort, recipe] = [await sharedCohort(name), builtIn(recipeName)];
  const classifiers = await inTurn(Object.entries(CLASSIFIERS), async ([label, classifier]) => {
    const paper = await overSeeds(cohort, { ...recipe, classifier });
    const { balancedAccuracy, auroc, intervals } = await validate(cohort, { ...recipe, classifier }, {});
    return [
      label,
      paper.accuracy,
      paper.auroc,
      `${figure(balancedAccuracy)} (${intervals.balancedAccuracy.map(figure).join(' to ')})`,
      figure(auroc),
    ];
  });
  const selections = await inTurn(Object.entries(SELECTIONS), async ([selection, label]) => ({
    label,
    ...(await overSeeds(cohort, { ...recipe, paper: { ...recipe.paper, selection } })),
  }));
  return `### ${title}

\`${recipeName}\` on \`${name}\`. The paper reports ${published} for GWO-SVM. Under its protocol, ${selections[0].leak} of the test
spectra have their patient in training.

${table(['Classifier', "Paper's protocol: accuracy", 'AUROC', 'By patient: balanced accuracy (95%)', 'AUROC'], classifiers)}

${table(
  ['Stepwise selection fitted on', "GWO-SVM accuracy under the paper's protocol"],
  selections.map(({ label, accuracy }) => [label, accuracy]),
)}`;
}

async function dissimilarityRows([title, name]) {
  console.error(title);
  const lines = readFileSync(sharedPath('cohorts', name, 'spectra.csv'), 'utf8').split('\n');
  const sound = lines.filter((line) => !MISLABELLED[name]?.some((start) => line.startsWith(start)));
  const cohort = await readCohortTable(Buffer.from(sound.join('\n')));
  const recipe = builtIn('dissimilarity');
  return inTurn(['lda', '1-nn'], async (decision) => {
    const reports = await inTurn(STRATEGIES, (strategy) =>
      validateAsPaper(cohort, { ...recipe, classifier: { ...recipe.classifier, strategy, decision } }, {}),
    );
    return [
      title,
      decision.toUpperCase(),
      ...reports.map(({ testAccuracy }) => figure(testAccuracy)),
      leakOf(reports[0]),
    ];
  });
}

const page = `# The papers' methods on public data

\`npm run paper-tables\` writes this page from the cohorts in \`../shared\`. The protocols are described in
[Validation](validation.md). Only the figures by patient say what to expect of a new patient.

The data of the PLS-DA and PLS-SVM papers is not public, so their results cannot be repeated here.

## GWO-SVM and its five rivals

Each classifier follows the same preprocessing, moments and stepwise selection. Figures under the paper's protocol are by
spectrum, and the median of seeds 1 to 5. Figures by patient are from nested validation, 5 folds x 3, with seed 1.

${(await inTurn(COVID, covidSection)).join('\n\n')}

## Dissimilarity strategies

Accuracy by spectrum over 5 x 10 folds, with no preprocessing, the DShape measure and 75% of the templates kept. The Raman tablets are
without the three rows whose label differs from their batch's.

${table(['Data set', 'Classifier', ...STRATEGIES, 'Test spectra with their specimen in training'], (await inTurn(Object.entries(SHAPE_SETS), dissimilarityRows)).flat())}
`;
writeFileSync(PAGE, await format(page, { ...(await resolveConfig(PAGE)), filepath: PAGE }));
