import { sharedRowsReader } from '../../src-shared/learn/validation/shared-rows.ts';
import { TASKS } from '../../src-shared/learn/validation/tasks.ts';

/** Runs a job of learn/jobs.ts on this thread, which spares a test the start-up of workers. `spy` sees each task. */
export function runHere(job, cohort, recipe, options = {}, spy = () => {}) {
  const read = sharedRowsReader();
  const runner = {
    stage() {},
    async run(name, rows, input) {
      const output = TASKS[name](input, { rows: read(rows), progress() {} });
      spy({ name, rows, input, output });
      return output;
    },
    libsvmDecisions: async () => null,
  };
  return job(runner, cohort, recipe, options);
}

export const QUICK_PLS = { name: 'quick', steps: [{ type: 'snv' }], classifier: { type: 'pls-da', mostComponents: 4 } };

/** The same recipe with a token search, for tests of everything but the search. */
export function withShortSearch(recipe) {
  const short = {
    svm: { wolves: 4, iterations: 3, folds: 3 },
    'pls-svm': { components: [3], evaluations: 6, folds: 3 },
  };
  return { ...recipe, classifier: { ...recipe.classifier, ...short[recipe.classifier.type] } };
}
