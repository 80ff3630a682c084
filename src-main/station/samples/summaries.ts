import type { SampleSummary } from '../../../src-shared/api/samples.ts';
import type { Database } from '../../store/database.ts';
import { summariesWithIds } from '../../store/sample-summaries.ts';
import { ControlHolds } from '../quality/control-holds.ts';

/** In the order given. */
export function summariesOf(db: Database, ids: number[], holds = new ControlHolds(db)): SampleSummary[] {
  return summariesWithIds(db, ids).map((summary) => {
    if (summary.isControl) return summary;
    const tests = summary.tests.map((test) =>
      test.isIdle ? test : { ...test, doubts: holds.failures(summary, test.assayId).map(({ text }) => text) },
    );
    return { ...summary, tests, doubts: [...new Set(tests.flatMap(({ doubts }) => doubts))] };
  });
}

export const summaryOf = (db: Database, id: number): SampleSummary => summariesOf(db, [id])[0];
