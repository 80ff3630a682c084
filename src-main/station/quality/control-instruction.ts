import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import type { Instruction } from '../../../src-shared/quality/evidence.ts';
import type { Database } from '../../store/database.ts';
import type { Measurement } from '../../store/measurements.ts';
import { getSample } from '../../store/samples.ts';
import { isGood, judgePanelRuns, worstOfRun } from './judge-runs.ts';

/** What the operator is told once a control's run has ended; null for any other measurement. */
export function controlInstruction(db: Database, { sampleId, benchId, state }: Measurement): Instruction | null {
  if (isOpen(state) || getSample(db, sampleId).controlLotId === null) return null;
  const run = worstOfRun(judgePanelRuns(db, benchId), sampleId);
  if (!run || run.verdict === 'unjudged') return null;
  if (isGood(run)) return { tone: 'done', text: 'The control passed. Ready for the next sample' };
  return { tone: 'repeat', text: 'The control failed. Measure it again, and tell the manager' };
}
