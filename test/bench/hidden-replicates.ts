// npx node test/bench/hidden-replicates.ts [scores [COHORT]|honest|speed [SPECTRA]]:
// replicates filed as patients, and cohorts that have none.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, range } from 'd3-array';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { figuresOfMerit } from '../../src-shared/learn/merit/figures.ts';
import { parseRecipe } from '../../src-shared/learn/recipes/recipe.ts';
import { groupRows } from '../../src-shared/learn/rows.ts';
import { assignFolds, rowSplits } from '../../src-shared/learn/validation/folds.ts';
import { openSession } from '../../src-shared/learn/validation/session.ts';
import { likelySamePatients, numberRows, openStudy } from '../../src-shared/learn/validation/study.ts';
import { binning } from '../../src-shared/learn/preprocess/binning.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { sharedCohort, shuffledBetweenPatients } from '../support/cohorts.ts';
import { runHere } from '../support/jobs.ts';
import { people, underFalseIds, withGainAndBaseline, withReplicates } from '../support/replicates.ts';
import { scratchFolder } from '../support/scratch.ts';
import { sharedPath } from '../support/shared-data.ts';

const SEEDS = [1, 2, 3, 4];
const DRAWS = 20;
const RECIPE = parseRecipe({
  name: 'flexible',
  steps: [{ type: 'snv' }, { type: 'pca', components: 30 }],
  classifier: { type: 'pls-da', components: 15 },
});

/** A shared table whose text needs a change before it is a cohort of classes. */
function edited(path, edit) {
  const file = join(scratchFolder(), 'cohort.csv');
  writeFileSync(file, edit(readFileSync(sharedPath(...path, 'spectra.csv'), 'utf8')));
  return loadCohort(file);
}

const REAL = {
  'Saliva FTIR': () => sharedCohort('covid-saliva-ftir-wood'),
  'Serum Raman': () => sharedCohort('covid-serum-raman-yin'),
  'Saliva Raman': () => sharedCohort('covid-saliva-raman-milan'),
  'Olive oil': () => sharedCohort('olive-oil-atr-ftir-quadram'),
  'Tablets, NIR': () => sharedCohort('tablets-nir-dyrby'),
  // Three tablets are labelled unlike the rest of their batch.
  'Tablets, Raman': () =>
    edited(['cohorts', 'tablets-raman-dyrby'], (text) => text.replace(/^(batch1[12],\d+),C/gm, '$1,B')),
  Mixtures: () =>
    edited(['quantities', 'mixtures-raman-lange'], (text) =>
      text.replace(/^([^,]+,[^,]+),([^,]+),[^,]+,[^,]+/gm, (_, id, glucose) =>
        glucose === 'glucose' ? `${id},label` : `${id},${glucose > 5 ? 'high' : 'low'}`,
      ),
    ),
};

const numberOf = (cohort) => new Map([...new Set(cohort.rows.map(({ patient }) => patient))].map((id, at) => [id, at]));
const splitOneIn = (every) => (cohort, seed) => {
  const numbers = numberOf(cohort);
  return underFalseIds(cohort, seed, ({ patient }, row) => (numbers.get(patient) % every === 0 ? row : 0));
};
const keeping = (countOf) => (cohort, seed) => underFalseIds(withReplicates(cohort, seed, countOf), seed);
const DISGUISES = {
  'An ID a spectrum': underFalseIds,
  '2 replicates': keeping(() => 2),
  '3 replicates': keeping(() => 3),
  '1 to 6 replicates': keeping((patient) => 1 + (patient % 6)),
  'A third split': splitOneIn(3),
  'Two IDs each': (cohort, seed) => underFalseIds(cohort, seed, (_, row) => row % 2),
  'Gain and baseline': (cohort, seed) => underFalseIds(withGainAndBaseline(cohort, seed), seed),
};

/** Balanced accuracy over 5 folds that keep together the IDs as given, the groups found, and the true patients. */
async function scoreThreeWays(runner, cohort, recipe, { seed }) {
  const study = openStudy(cohort, recipe);
  const session = await openSession(study, seed, runner);
  const asPeople = { ...cohort, rows: cohort.rows.map((row) => ({ ...row, patient: row.person })) };
  const ways = [numberRows(cohort, study.classes), study.rows, numberRows(asPeople, study.classes)];
  const { rows, plan, random } = session;
  const scores = [];
  for (const way of ways) {
    const splits = rowSplits(assignFolds(way, 5, random));
    const folds = await Promise.all(splits.map((split) => session.run('fold', rows, { plan, split, seed })));
    const truth = splits.flatMap(({ held }) =>
      groupRows(held.map((row) => rows.samples[row])).map(([first]) => rows.labels[held[first]]),
    );
    const cases = { classCount: rows.classCount, truth, scores: folds.flatMap((fold) => fold.scores) };
    scores.push(figuresOfMerit(cases).balancedAccuracy);
  }
  return scores;
}

const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

async function scores() {
  console.log('Points of balanced accuracy above the score by true patient: IDs as given / groups found');
  printRow('Labels', 'Cohort', ...Object.keys(DISGUISES));
  for (const [name, load] of Object.entries(REAL)) {
    if (!name.includes(process.argv[3] ?? '')) continue;
    const full = await load();
    // Averaging neighbouring points keeps the run to minutes.
    const bin = binning(full.axis, 300);
    const real = { ...full, axis: bin(full.axis), spectra: full.spectra.map(bin) };
    for (const [labels, relabel] of Object.entries({ Shuffled: shuffledBetweenPatients, True: (same) => same })) {
      const cells = [];
      for (const disguise of Object.values(DISGUISES)) {
        const runs = [];
        for (const seed of SEEDS)
          runs.push(await runHere(scoreThreeWays, disguise(relabel(real, seed), seed), RECIPE, { seed }));
        cells.push([0, 1].map((way) => Math.round(100 * mean(runs, (run) => run[way] - run[2])) || 0).join(' / '));
      }
      printRow(labels, name, ...cells);
    }
  }
}

async function honest() {
  const report = (name, draw) => {
    const joined = range(DRAWS).filter((seed) => likelySamePatients(draw(seed)).groups.length > 0);
    printRow(name, `${joined.length} of ${DRAWS}`);
  };
  printRow('One spectrum a patient', 'Cohorts with any join');
  for (const [name, load] of Object.entries(REAL)) {
    const cohort = await load();
    report(name, (seed) => withReplicates(cohort, seed, () => 1));
  }
  const sizeOf = (seed) => [20, 40, 60, 120, 300][seed % 5];
  for (const protocol of ['atr-serum', 'saliva-slide', 'raman-serum'])
    report(`Simulated ${protocol}`, (seed) =>
      simulateCohort({ protocol, patients: sizeOf(seed), seed, replicates: 1 }),
    );
  const designs = {
    'far apart classes, one tight': { effect: 10, tightness: 20 },
    '3 sites': { batches: 3, batchEffect: 10, effect: 10 },
    '6 batches': { batches: 6, batchEffect: 3, effect: 3 },
    '12 batches': { batches: 12, batchEffect: 10, effect: 0.5 },
  };
  for (const [name, design] of Object.entries(designs))
    report(`Simulated, ${name}`, (seed) => people({ count: sizeOf(seed), replicates: () => 1, seed, ...design }));
}

function speed() {
  printRow('Simulated spectra', 'IDs', 'Patients found', 'Processor seconds', 'Added to peak memory (MB)');
  const spectra = Number(process.argv[3] ?? 10_000);
  const cohort = people({ count: spectra / 4, replicates: () => 4, points: 200 });
  const memory = process.resourceUsage().maxRSS;
  for (const [ids, each] of Object.entries({ True: cohort, 'One a spectrum': underFalseIds(cohort, 1) })) {
    const start = process.cpuUsage();
    const found = new Set(likelySamePatients(each).patients).size;
    const seconds = (process.cpuUsage(start).user / 1e6).toFixed(1);
    printRow(spectra, ids, found, seconds, Math.round((process.resourceUsage().maxRSS - memory) / 1024));
  }
}

for (const [name, run] of Object.entries({ scores, honest, speed }))
  if ((process.argv[2] ?? name) === name) await run();
