import type { BenchTest, ControlRun } from '../../src-shared/api/quality.ts';

export const testOfRun = (tests: BenchTest[], { assayId }: ControlRun): BenchTest =>
  tests.find(({ id }) => id === assayId) ?? tests[0];

/** In a panel it names the test, unless the run was of no use to any. */
function causeOf(tests: BenchTest[], run: ControlRun): string {
  const namesTest = run.cause && tests.length > 1 && run.status !== 'invalid';
  return namesTest ? `${testOfRun(tests, run).name}: ${run.cause}` : run.cause;
}

/** Of every test that gave the run this verdict, since one corrective action answers for them all. */
export function causesOf(tests: BenchTest[], runs: ControlRun[], { sampleId, verdict }: ControlRun): string {
  const alike = runs.filter((run) => run.sampleId === sampleId && run.verdict === verdict);
  return [...new Set(alike.map((run) => causeOf(tests, run)))].join(' ');
}
