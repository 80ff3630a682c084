// npm run -s build && npx node test/bench/guard.ts COHORT RECIPE... [--models FOLDER] [--peer FOLDER]... [--in-process]
// Holds out each third of a cohort, disturbs or mixes its patients, and runs amide screen on their files.
// --peer takes the folds and the days from what `../shared/tools/peer drift` wrote there. --models keeps the trained models.
// --upgraded strips each model to file 2 first. --in-process calls the screening itself, which spares writing and filing.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { greatest, groups, max, mean, range } from 'd3-array';
import { screenSample } from '../../src-main/analysis/screening/screen-sample.ts';
import { train } from '../../src-main/analysis/training/training.ts';
import { loadCohort } from '../../src-main/hosts/cli/load-cohort.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { parseModel } from '../../src-shared/learn/model.ts';
import { protocolForModel } from '../../src-shared/quality/model-protocol.ts';
import { holdOut } from '../quality/samples.ts';
import { amideJson } from '../support/cli.ts';
import { builtIn, sharedCohort } from '../support/cohorts.ts';
import { blurred, moved, withHump, withWater } from '../support/disturbed.ts';
import { asFileTwo } from '../support/earlier-model.ts';
import { scratchFolder } from '../support/scratch.ts';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    models: { type: 'string', default: scratchFolder() },
    peer: { type: 'string', multiple: true },
    'in-process': { type: 'boolean' },
    upgraded: { type: 'boolean' },
    only: { type: 'string', default: '' },
  },
});
const [name, ...recipes] = positionals;

const DAYS = {
  'as measured': (_, y) => y,
  ...Object.fromEntries([-3, -1, 0.5, 1, 3].map((shift) => [`shift ${shift}`, moved(() => shift)])),
  'bent 2': moved((t) => 2 * (2 * t * t - 1)),
  'wavy 1.5': moved((t) => 1.5 * Math.sin(Math.PI * t)),
  'rippled 0.7': moved((t) => 0.7 * Math.sin(2 * Math.PI * t)),
  'blur 1.5': blurred(1.5),
  'blur 4': blurred(4),
  'hump 20%': withHump(0.2),
  ...(!name.includes('raman') && {
    'water 10%': withWater(0.1),
    'water 50%': withWater(0.5),
    'water 100%': withWater(1),
  }),
};

function ownDays({ axis }, held) {
  const disturbed = Object.entries(DAYS).flatMap(([day, change]) =>
    held.map(({ label, spectra }) => ({ day, label, spectra: spectra.map((y) => change(axis, y)) })),
  );
  const mixed = held.flatMap(({ label, spectra }, at) => {
    const others = [...held.slice(at + 1), ...held.slice(0, at)];
    const strangers = [others.find((other) => other.label === label), others.find((other) => other.label !== label)];
    const count = Math.max(1, Math.round(spectra.length / 3));
    return strangers.filter(Boolean).map((stranger) => ({
      day: 'two people',
      label,
      spectra: [...spectra.slice(count), ...stranger.spectra.slice(0, count)],
    }));
  });
  return [...disturbed, ...mixed].filter(({ day }) => new RegExp(flags.only).test(day));
}

async function peerFold(fold) {
  const tables = await Promise.all(flags.peer.map((folder) => loadCohort(join(folder, `test-${fold}.csv`), {})));
  const samples = tables.flatMap(({ rows, spectra }, draw) =>
    groups(rows.keys(), (row) => rows[row].patient).flatMap(([patient, own]) => {
      const day = patient.endsWith('-D0') ? 'as measured' : `${draw}${patient.slice(-3)}`;
      const sample = { day, label: rows[own[0]].label, spectra: own.map((row) => spectra[row]) };
      return day === 'as measured' && draw > 0 ? [] : [sample];
    }),
  );
  return { key: `peer${fold}`, training: await loadCohort(join(flags.peer[0], `train-${fold}.csv`), {}), samples };
}

let whole;
async function ownFold(fold) {
  const { training, held } = holdOut(await (whole ??= sharedCohort(name)), fold - 1);
  return { key: `third${fold}`, training, samples: ownDays(training, held) };
}

async function screen(modelFile, { axis: x, unit }, samples) {
  if (flags['in-process']) {
    const model = parseModel(readFileSync(modelFile, 'utf8'));
    const circumstances = { moreScans: 'no-repeats', held: false, modelWithheld: null };
    return samples.map(({ spectra }) => {
      const scans = spectra.map((y, id) => ({
        id,
        replicate: id + 1,
        sequence: null,
        time: id,
        member: 0,
        spectrum: { x, y },
      }));
      return screenSample(protocolForModel(model, { replicates: scans.length }), model, scans, circumstances).outcome;
    });
  }
  // One run for each day, and each mixed sample apart from its donor, or the copies would be held as duplicates.
  const results = [];
  const runOf = (at) => (samples[at].day === 'two people' ? `mixed ${at}` : samples[at].day);
  for (const [, places] of groups(samples.keys(), runOf)) {
    const folder = scratchFolder();
    for (const at of places) {
      samples[at].spectra.forEach((y, i) =>
        writeFileSync(join(folder, `P${at}_${i + 1}.csv`), writeSpectrum({ x, y }, { format: 'omnic-csv', unit })),
      );
    }
    const report = await amideJson('screen', folder, '--model', modelFile);
    for (const at of places)
      results[at] = report.results.find(({ patient }) => patient === `P${at}`) ?? { status: 'not filed', reasons: [] };
    rmSync(folder, { recursive: true });
  }
  return results;
}

const isWeighed = ({ status }) => status === 'called' || status === 'indeterminate';

function figuresOf(results) {
  const byClass = groups(results, ({ label }) => label);
  const errorOf = (result) => {
    if (!isWeighed(result)) return 1 - 1 / byClass.length;
    return Number(greatest(Object.entries(result.probabilities), ([, p]) => p)[0] !== result.label);
  };
  const count = (test) => results.filter(test).length;
  const says = (pattern) => count(({ reasons }) => reasons.some((reason) => pattern.test(reason)));
  return {
    samples: results.length,
    called: count(({ status }) => status === 'called'),
    wrong: count(({ status, call, label }) => status === 'called' && call !== label),
    corrected: says(/was corrected/),
    unsteady: says(/Too close to call/),
    declined: count(({ status }) => status === 'unfamiliar'),
    twoPeople: says(/different pe/),
    noResult: count((result) => !isWeighed(result)),
    error: Number(mean(byClass, ([, own]) => mean(own, errorOf)).toFixed(3)),
  };
}

for (const recipe of recipes) {
  const results = [];
  const reported = [];
  for (const fold of range(1, flags.peer ? 6 : 4)) {
    const { key, training, samples } = await (flags.peer ? peerFold : ownFold)(fold);
    const file = join(flags.models, `${name}-${recipe}-${key}.json`);
    if (!existsSync(file)) writeFileSync(file, JSON.stringify(await train(training, builtIn(recipe), { threads: 1 })));
    const model = JSON.parse(readFileSync(file, 'utf8'));
    reported.push(model.report.calls.callRate.value);
    const used = flags.upgraded ? join(scratchFolder(), 'model.json') : file;
    if (flags.upgraded) writeFileSync(used, JSON.stringify(asFileTwo(model, training)));
    (await screen(used, training, samples)).forEach((result, at) =>
      results.push({ ...samples[at], spectra: [], ...result }),
    );
  }
  const table = Object.fromEntries(groups(results, ({ day }) => day).map(([day, own]) => [day, figuresOf(own)]));
  const plain = table['as measured'];
  const days = Object.values(table).filter((day) => day !== plain && day !== table['two people']);
  const line = (title, cell) => console.log(title.padEnd(11) + Object.entries(table).map(cell).join(''));
  line('', ([day]) => day.padStart(Math.max(6, day.length + 2)));
  for (const figure of Object.keys(plain))
    line(figure, ([day, figures]) => String(figures[figure]).padStart(Math.max(6, day.length + 2)));
  const causes = results
    .filter((result) => !isWeighed(result))
    .map(({ reasons }) => `${reasons[0]}`.replace(/ ?[\d(.].*/, ''));
  console.log(
    groups(causes, String)
      .map(([cause, { length }]) => `${length} x ${cause}`)
      .join('; '),
  );
  console.log(
    `${name}, ${recipe}: called ${plain.called} of ${plain.samples} (reported ${(100 * mean(reported)).toFixed(0)}%), ${plain.wrong} wrong;`,
    `most wrong on another day ${max(days, ({ wrong }) => wrong)}; error ${plain.error}, and ${mean(days, ({ error }) => error)?.toFixed(3)} on other days`,
  );
}
