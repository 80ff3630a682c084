import { screenSample } from '../../src-main/analysis/screening/screen-sample.ts';
import { train } from '../../src-main/analysis/training/training.ts';
import { parseModel } from '../../src-shared/learn/model.ts';
import { withReplicates } from '../../src-shared/quality/protocol.ts';
import { PRESET_PROTOCOLS } from '../../src-shared/quality/protocols.ts';
import { simulateCohort } from '../../src-shared/simulator/cohort.ts';
import { simulateSample } from '../../src-shared/simulator/sample.ts';
import { SEPARATION } from '../support/review.ts';

/** Short spectra keep a day quick. */
const RANGE = [1000, 1800];
const RECIPE = { name: 'quick', steps: [{ type: 'normalise', method: 'vector' }], classifier: { type: 'pls-da' } };
/** A drop is wet in its first scan, and has shown that it is dry by its last. */
const SERIES = { scans: 4, secondsBetweenScans: 3600 };

const shorten = (x, values) => values.filter((_, i) => i % 2 === 0 && x[i] >= RANGE[0] && x[i] <= RANGE[1]);

async function assayOf(preset, replicates) {
  const usual = PRESET_PROTOCOLS[preset];
  const limits = { ...usual.limits, maxDisagreement: null };
  const protocol = { ...usual, range: RANGE, replicates, limits };
  const { axis, spectra, rows, unit } = simulateCohort({
    protocol: preset,
    patients: 30,
    seed: 1,
    separation: SEPARATION,
  });
  // Unmarked, since nothing simulated is ever sent.
  const cohort = {
    axis: shorten(axis, axis),
    spectra: spectra.map((y) => shorten(axis, y)),
    rows,
    unit,
    simulated: false,
  };
  const trained = await train(cohort, RECIPE, { positive: 'positive', threads: 1 });
  // Each drop here is of another simulated person.
  const modelFile = JSON.stringify({ ...trained, guard: { ...trained.guard, twoPeople: null } });
  const model = parseModel(modelFile);
  const drops = new Map();
  let seed = 0;

  /** Quality checks and models have tests of their own, so a drop that comes out unlike its label is passed over. */
  function nextDrop(kind) {
    for (const last = seed + 100; seed < last;) {
      const material = kind === 'faulty' ? { faults: ['weak-signal'] } : { kind, faults: [null] };
      const scans = simulateSample({
        protocol: preset,
        seed: ++seed,
        separation: SEPARATION,
        ...SERIES,
        ...material,
      }).map(({ spectrum: { x, y }, ...scan }) => ({ ...scan, spectrum: { x: shorten(x, x), y: shorten(x, y) } }));
      const { outcome } = screenSample(withReplicates(protocol, 1), model, scans, { moreScans: 'never' });
      if (kind === 'faulty' ? outcome.status === 'invalid' : outcome.call === kind)
        return scans.map(({ spectrum }) => spectrum);
    }
    throw new Error(`The simulator gives no ${kind} drop of ${preset}.`);
  }

  /** The spectra of the nth `positive`, `negative` or `faulty` drop. */
  function drop(kind, n) {
    if (!drops.has(kind)) drops.set(kind, []);
    const made = drops.get(kind);
    while (made.length <= n) {
      // By its number alone, so that a day gives the same spectra when it is played by itself.
      seed = 100 * (3 * made.length + ['positive', 'negative', 'faulty'].indexOf(kind));
      made.push(nextDrop(kind));
    }
    return made[n];
  }
  return { preset, protocol, modelFile, dries: usual.drying.mode !== 'none', ...replicates, drop };
}

export const SLIDE = await assayOf('saliva-slide', { target: 3, minimum: 2 });
export const ATR = await assayOf('atr-serum', { target: 2, minimum: 1 });
