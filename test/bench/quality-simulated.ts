// The drying monitor and the scan checks on simulated samples: npm run -s build && npx node test/bench/quality-simulated.ts
import { max, mean, median, range } from 'd3-array';
import { train } from '../../src-main/analysis/training/training.ts';
import { BUILT_IN_RECIPES } from '../../src-shared/learn/recipes/built-in.ts';
import { classifySample } from '../../src-shared/learn/screen.ts';
import { assessSample } from '../../src-shared/quality/assess-sample.ts';
import { withRefinedLimits } from '../../src-shared/quality/model-protocol.ts';
import { PROTOCOL_PRESETS } from '../../src-shared/quality/protocols.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { faultsOf } from '../../src-shared/simulator/faults.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { DRY_ENOUGH, watchSeries } from '../quality/drying-study.ts';
import { ATR, FAULT_WORDS, onceClosed, whileOpen } from '../quality/samples.ts';

// The limits were set on other seeds, with speeds of 0.8 to 1.3 and concentrations of 0.8 to 1.25.
const FIRST_SEED = 600_000;
const USUAL = { speeds: [0.8, 1.3], concentrations: [0.8, 1.25] };
const UNTUNED = [
  [0.35, 0.8],
  [1.3, 2.5],
].flatMap((speeds) =>
  [
    [0.5, 0.8],
    [1.25, 2],
  ].map((concentrations) => ({ speeds, concentrations })),
);

const seeds = (count) => range(FIRST_SEED, FIRST_SEED + count);
const share = (items, test) => `${items.filter(test).length}/${items.length}`;

function summarise(series) {
  const called = series.filter(({ passed }) => passed);
  return {
    'called dry': share(series, ({ passed }) => passed),
    'with over 3% left': called.filter(({ waterLeft }) => waterLeft > DRY_ENOUGH).length,
    'most left, %': (100 * max(called, ({ waterLeft }) => waterLeft)).toFixed(2),
    'median scans late': median(called, ({ calledAt, trulyDryAt }) => calledAt - trulyDryAt),
    'mean scans': mean(called, ({ calledAt }) => calledAt).toFixed(1),
    'wet at scan ten': share(called, ({ waterLeftAtTen }) => waterLeftAtTen > DRY_ENOUGH),
    'forecast error 5, 3, 1 scans before, s': [4, 2, 0]
      .map((back) => Math.round(median(called, ({ forecastErrors }) => forecastErrors[back])))
      .join(', '),
  };
}

console.table({
  untuned: summarise(seeds(1000).map((seed) => watchSeries(seed, UNTUNED[seed % 4]))),
  'untuned, a scan every 30 s': summarise(
    seeds(100).map((seed) => watchSeries(seed, { ...UNTUNED[seed % 4], secondsBetweenScans: 30 })),
  ),
  usual: summarise(seeds(300).map((seed) => watchSeries(seed, USUAL))),
});

const recipe = BUILT_IN_RECIPES.find(({ name }) => name === 'pls-da');
const table = {};
for (const { id, protocol } of PROTOCOL_PRESETS) {
  const model = await train(simulateCohort({ protocol: id, patients: 80, seed: FIRST_SEED }), recipe, {});
  const refined = withRefinedLimits(protocol, model);
  const row = { faulty: 0, 'named, shipped limits': 0, 'named, refined': 0, sound: 300 };
  for (const fault of faultsOf(id).filter((each) => each in FAULT_WORDS)) {
    for (const seed of seeds(60)) {
      const scans = simulateSample({ protocol: id, seed, faults: [fault, fault, fault] });
      row.faulty++;
      for (const [column, limits] of [
        ['named, shipped limits', protocol],
        ['named, refined', refined],
      ]) {
        const { verdict, reasons } = onceClosed(limits, scans);
        if (verdict === 'invalid' && FAULT_WORDS[fault].test(reasons.join())) row[column]++;
        else console.log(`Missed: ${id}, ${fault}, seed ${seed}, ${column}: ${reasons.join('; ')}`);
      }
    }
  }
  const sound = seeds(row.sound).map((seed) => {
    const kind = seed % 2 ? 'positive' : 'negative';
    const scans = simulateSample({ protocol: id, seed, kind });
    const { evidence, spectra } = assessSample(refined, scans, { closed: true });
    const call = evidence.verdict === 'sound' ? classifySample(model, spectra).call : null;
    return { shipped: onceClosed(protocol, scans).complete, refined: evidence.complete, call, kind };
  });
  table[id] = {
    ...row,
    'pass, shipped limits': sound.filter((each) => each.shipped).length,
    'pass, refined': sound.filter((each) => each.refined).length,
    'right call': sound.filter(({ call, kind }) => call === kind).length,
    'wrong call': sound.filter(({ call, kind }) => call !== null && call !== kind).length,
  };
}
console.table(table);

const fine = seeds(10).map((seed) => simulateSample({ protocol: 'atr-serum', seed, step: 0.4486, scans: 10 }));
const start = process.cpuUsage();
for (const scans of fine) scans.forEach((_, i) => whileOpen(ATR, scans.slice(0, i + 1)));
const milliseconds = process.cpuUsage(start).user / 1000 / fine.flat().length;
console.log(`${milliseconds.toFixed(1)} ms of CPU for each new scan of ${fine[0][0].spectrum.x.length} points`);
