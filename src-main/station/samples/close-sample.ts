import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import { spendPlacements } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { type ClosedBy, getSample, markChanged, updateSample } from '../../store/samples.ts';
import { countedScans } from '../../store/scans.ts';
import { supersedeScan } from '../intake/carry-out.ts';

/** A whole repeat is a new measurement, so today's protocol and model judge it. */
export const MEASURED_AFRESH = { closedBy: null, protocolId: null, modelId: null };

export function closeSample(db: Database, actor: string, id: number, closedBy: ClosedBy): void {
  if (getSample(db, id).closedBy !== null) return;
  updateSample(db, id, { closedBy });
  spendPlacements(db, id);
  appendAudit(db, actor, { action: 'sample.closed', subject: `sample ${id}`, after: { closedBy } });
  // A sample that closes short of its replicates is now judged on those that it has. A signed one stays as signed.
  if (closedBy !== 'complete' && closedBy !== 'release') markChanged(db, id);
}

/** A repeat discards scans for good, so once a sample is signed only a manager can ask for one. */
export function requireRepeatable(db: Database, id: number): void {
  const { decision, closedBy } = getSample(db, id);
  if (closedBy !== null && (decision === 'released' || decision === 'rejected')) {
    throw new Refusal(`This sample has been ${decision}. A manager can ask for its repeat, in Review.`);
  }
}

/** The specimen is to be measured again from the start. Its scans and results so far are kept, and no longer count. */
export function reopenForRepeat(db: Database, actor: string, id: number, reason: string): void {
  for (const scan of countedScans(db, id)) supersedeScan(db, actor, scan.id, reason);
  updateSample(db, id, MEASURED_AFRESH);
  appendAudit(db, actor, { action: 'sample.reopened', subject: `sample ${id}`, reason });
  markChanged(db, id);
}
