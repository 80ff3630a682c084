import { join } from 'node:path';
import { range, sum } from 'd3-array';
import { loadCohort } from '../../../src-main/hosts/cli/load-cohort.ts';
import { fitSteps } from '../../../src-shared/learn/pipeline.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import { peer, SERUM, within } from '../timing.ts';

const SPECTRA = 10_000;
const STEPS = [
  { type: 'savitzky-golay', window: 15, order: 2, spacing: 'even' },
  { type: 'msc' },
  { type: 'airpls', lambda: 1e6, spacing: 'even' },
];

// No command only preprocesses, so this is timed as the peer is, from reading the table, but on one core.
// The check is the mean row sum.
export default {
  title: 'Savitzky-Golay, MSC and airPLS, 10,000 spectra',
  ratio: 5,
  peer: () => peer('time', 'preprocess', SERUM),
  async ours() {
    const start = performance.now();
    const { axis, spectra } = await loadCohort(join(SERUM, 'spectra.csv'));
    const ids = Int32Array.from(range(SPECTRA));
    const values = range(SPECTRA).map((row) => spectra[row % spectra.length]);
    const rows = { axis, values, samples: ids, patients: ids, labels: new Int32Array(SPECTRA), classCount: 1 };
    const corrected = fitSteps(STEPS, rows, seededRandom(0)).rows.values;
    const seconds = (performance.now() - start) / 1000;
    return { seconds, check: sum(corrected, (y) => sum(y)) / SPECTRA };
  },
  agrees: within(1e-4),
};
