import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { range, sum } from 'd3-array';
import { WorkerPool } from '../../../src-main/analysis/training/worker-pool.ts';
import { loadCohort } from '../../../src-main/hosts/cli/load-cohort.ts';
import { stepOf } from '../../../src-shared/learn/recipes/recipe.ts';
import { rowsOf } from '../../../src-shared/learn/rows.ts';
import { allocateShared, shareRows } from '../../../src-shared/learn/validation/shared-rows.ts';
import { labelledRows } from '../../support/steps.ts';
import { peer, SERUM, within } from '../timing.ts';

const SPECTRA = 10_000;
const CHUNK = 250;
const SMOOTHING = [{ type: 'savitzky-golay', window: 15, order: 2, spacing: 'even' }];
const CORRECTION = [{ type: 'msc' }, { type: 'airpls', lambda: 1e6, spacing: 'even' }];

/** Of these steps only MSC reads the rows, and it comes first, so all can be fitted before any is applied. */
async function applyOnWorkers(pool, specs, rows) {
  const count = rows.labels.length;
  const training = { ...rows, values: rowsOf(rows.flat, count) };
  const steps = specs.map((spec) => ({
    type: spec.type,
    state: stepOf(spec).fit(stepOf(spec).settings.parse(spec), training),
  }));
  const into = allocateShared(rows, rows.axis);
  const chunk = (from) =>
    pool.run({ name: 'preprocess', rows, input: { steps, from, to: Math.min(count, from + CHUNK), into } }, () => {});
  await Promise.all(range(0, count, CHUNK).map(chunk));
  return into;
}

// No command only preprocesses, so this drives the training workers itself. As in the peer, the time runs from reading
// the table, with the workers already started. The check is the mean row sum.
export default {
  title: 'Savitzky-Golay, MSC and airPLS, 10,000 spectra',
  ratio: 5,
  peer: () => peer('time', 'preprocess', SERUM),
  async ours() {
    const pool = new WorkerPool(availableParallelism());
    await Promise.all(
      range(availableParallelism()).map(() => applyOnWorkers(pool, [], shareRows(labelledRows([[0, 1]])))),
    );
    const start = performance.now();
    const { axis, spectra } = await loadCohort(join(SERUM, 'spectra.csv'));
    const ids = Int32Array.from(range(SPECTRA));
    const values = range(SPECTRA).map((row) => spectra[row % spectra.length]);
    const rows = shareRows({
      axis,
      values,
      samples: ids,
      patients: ids,
      labels: new Int32Array(SPECTRA),
      classCount: 1,
    });
    const { flat } = await applyOnWorkers(pool, CORRECTION, await applyOnWorkers(pool, SMOOTHING, rows));
    const seconds = (performance.now() - start) / 1000;
    await pool.close();
    return { seconds, check: sum(flat) / SPECTRA };
  },
  agrees: within(1e-4),
};
