import { expect, test } from 'vitest';
import { libsvmDecisions } from '../../../src-main/analysis/training/libsvm.ts';
import { train, validate } from '../../../src-main/analysis/training/training.ts';
import { trainJob } from '../../../src-shared/learn/jobs.ts';
import { compareWithLibsvm } from '../../../src-shared/learn/svm/libsvm-check.ts';
import { machineFits } from '../../../src-shared/learn/svm/machines.ts';
import { cohortOf } from '../../support/cohorts.ts';
import { QUICK_PLS, runHere, withShortSearch } from '../../support/jobs.ts';
import { bandRows, fitClassifier } from '../../support/steps.ts';

const rows = bandRows({ classes: 3, patients: 15, points: 40, effect: 0.08 });
const svm = {
  name: 'svm',
  steps: [{ type: 'snv' }, { type: 'pls-scores', components: 4 }],
  classifier: { type: 'svm' },
};

test('one seed gives one model on any number of threads, with progress and a LIBSVM check', async () => {
  const recipe = withShortSearch(svm);
  const seen = [];
  const pooled = await train(cohortOf(rows), recipe, {
    seed: 7,
    threads: 3,
    onProgress: (progress) => seen.push(progress),
  });
  const [alone, other] = await Promise.all([7, 8].map((seed) => runHere(trainJob, cohortOf(rows), recipe, { seed })));
  const unchecked = (model) => ({ ...model, report: { ...model.report, svmCheck: null, warnings: [] } });
  expect(unchecked(pooled)).toEqual(unchecked(alone));
  expect(other.heldOut).not.toEqual(alone.heldOut);
  expect(pooled.report.svmCheck).toMatchObject({ machines: 3, agrees: true });
  expect(alone.report.warnings).toContainEqual(expect.stringMatching(/has not been cross-checked/));
  const fractions = seen.filter(({ stage }) => stage === 'Validating and fitting').map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(fractions.at(-1)).toBeCloseTo(1);
});

test('a long run stops when it is cancelled', async () => {
  const control = new AbortController();
  const endless = { ...svm, classifier: { type: 'svm', wolves: 100, iterations: 200 } };
  const onProgress = ({ stage, fraction }) => stage === 'Validating' && fraction > 0 && control.abort();
  await expect(
    validate(cohortOf(rows), endless, { signal: control.signal, onProgress, threads: 1 }),
  ).rejects.toMatchObject({ name: 'AbortError' });
});

test('a fault in a worker comes back as a refusal that names the patient', async () => {
  const cohort = cohortOf(rows);
  cohort.spectra[4] = cohort.spectra[4].map((value) => -value);
  const recipe = { ...QUICK_PLS, steps: [{ type: 'normalise', method: 'mean' }] };
  await expect(validate(cohort, recipe, { threads: 1 })).rejects.toMatchObject({
    name: 'Refusal',
    message: expect.stringMatching(/P1 \(row 6\)/),
  });
});

test('the LIBSVM check passes our machines of every kernel, and fails a wrong one', async () => {
  const machines = ['rbf', 'linear', 'polynomial', 'sigmoid'].flatMap((kernel) => {
    const { state } = fitClassifier(
      {
        type: 'svm',
        tuning: 'none',
        kernel,
        cost: 20,
        gamma: kernel === 'sigmoid' ? 0.002 : 0.1,
        multiclass: 'pairwise',
      },
      rows,
    );
    return machineFits(state.machines, rows.values, rows.labels);
  });
  const theirs = await libsvmDecisions(machines, new AbortController().signal);
  expect(compareWithLibsvm(machines, theirs)).toMatchObject({ machines: 12, agrees: true });
  const wrong = machines.with(0, {
    ...machines[0],
    decisions: machines[0].decisions.map((decision) => decision * 0.8),
  });
  expect(compareWithLibsvm(wrong, theirs).agrees).toBe(false);
});
