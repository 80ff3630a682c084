// Held-out patients of the real cohorts through amide screen: npm run -s build && npx node test/bench/quality-real.ts [RECIPE]
import { copyFileSync, writeFileSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { greatest, range, rollup } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { holdOut } from '../quality/samples.ts';
import { amideJson } from '../support/cli.ts';
import { scratchFolder } from '../support/scratch.ts';
import { sharedPath } from '../support/shared-data.ts';

const COHORTS = ['covid-saliva-ftir-wood', 'covid-serum-raman-yin', 'covid-saliva-raman-milan'];
const POLYMERS = [
  'omnic-csv/ftir_pva_without_header.csv',
  'omnic-csv/inulin 4-2.CSV',
  'pe-sp/BIO_COT_011.sp',
  'jcamp/jtpolys.jdx',
  'opus/ftir_ps.0',
  'opus/PLA.1',
  'opus-dpt/Amostra TCNF.dpt',
];
const recipe = BUILT_IN_RECIPES.find(({ name }) => name === (process.argv[2] ?? 'pls-da'));

const load = (name) => loadCohort(sharedPath('cohorts', name, 'spectra.csv'), {});
const count = (items, key) => Object.fromEntries(rollup(items, (same) => same.length, key));
const share = (items, test) => `${items.filter(test).length}/${items.length}`;

async function screen(model, fill, ...options) {
  const [folder, modelFile] = [scratchFolder(), join(scratchFolder(), 'model.json')];
  writeFileSync(modelFile, JSON.stringify(model));
  fill(folder);
  return amideJson('screen', folder, '--model', modelFile, ...options);
}

const asFiles = (cohort, patients) => (folder) =>
  patients.forEach(({ patient, spectra }) =>
    spectra.forEach((y, i) => {
      const text = writeSpectrum({ x: cohort.axis, y }, { format: 'omnic-csv', unit: cohort.unit });
      writeFileSync(join(folder, `${patient.replaceAll('_', '-')}_${i + 1}.csv`), text);
    }),
  );

const table = {};
for (const name of COHORTS) {
  const cohort = await load(name);
  const results = [];
  for (const fold of range(3)) {
    const { training, held } = holdOut(cohort, fold);
    const report = await screen(await train(training, recipe, {}), asFiles(cohort, held));
    for (const { patient, label } of held) {
      const result = report.results.find((each) => each.patient === patient.replaceAll('_', '-'));
      results.push({ label, ...(result ?? { status: 'not filed' }) });
    }
  }
  const judged = results.filter(({ status }) => status === 'called' || status === 'indeterminate');
  const likeliest = ({ probabilities }) => greatest(Object.keys(probabilities), (label) => probabilities[label]);
  table[name] = {
    ...count(results, ({ status }) => status),
    judged: `${judged.length}/${results.length}`,
    'wrong calls': share(
      results.filter(({ status }) => status === 'called'),
      ({ call, label }) => call !== label,
    ),
    'wrong if forced': share(judged, (result) => likeliest(result) !== result.label),
  };
}
console.table(table);

const saliva = await train(await load(COHORTS[0]), recipe, {});
const oil = await load('olive-oil-atr-ftir-quadram');
const oils = oil.spectra.map((y, i) => ({ patient: `OIL${i}`, spectra: [y] }));
const copyPolymers = (folder) =>
  POLYMERS.forEach((path) =>
    copyFileSync(
      sharedPath('formats', path),
      join(folder, `X${basename(path).replace(/\W|_/g, '')}_1${extname(path)}`),
    ),
  );
for (const [name, fill] of [
  ['Olive oils', asFiles(oil, oils)],
  ['Polymers', copyPolymers],
]) {
  const { results, refused, waiting } = await screen(saliva, fill, '--replicates', 1);
  console.log(
    name,
    count(results, ({ status }) => status),
    [...refused, ...waiting],
  );
}
