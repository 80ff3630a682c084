import type { SampleSummary } from '../../../src-shared/api/samples.ts';
import type { Database } from '../../store/database.ts';
import { summariesWithIds } from '../../store/sample-summaries.ts';
import { ControlHolds } from '../quality/control-holds.ts';

/** In the order given. */
export function summariesOf(db: Database, ids: number[], holds = new ControlHolds(db)): SampleSummary[] {
  return summariesWithIds(db, ids).map((summary) => ({
    ...summary,
    doubts: summary.isControl ? [] : holds.failures(summary).map(({ text }) => text),
  }));
}

export const summaryOf = (db: Database, id: number): SampleSummary => summariesOf(db, [id])[0];
