import type { Instruction } from '../../../src-shared/quality/evidence.ts';
import type { Database } from '../../store/database.ts';
import type { SampleRow } from '../../store/samples.ts';
import { isGood, judgeRuns } from './judge-runs.ts';

/** What the operator is told once a control's run has ended; null for any other sample. */
export function controlInstruction(db: Database, { id, benchId, controlId, closedBy }: SampleRow): Instruction | null {
  const run = controlId !== null && closedBy !== null && judgeRuns(db, benchId).find(({ sampleId }) => sampleId === id);
  if (!run || run.verdict === 'unjudged') return null;
  if (isGood(run)) return { tone: 'done', text: 'The control passed. Ready for the next sample' };
  return { tone: 'repeat', text: 'The control failed. Measure it again, and tell the manager' };
}
