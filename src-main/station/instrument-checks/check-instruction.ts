import type { Instruction } from '../../../src-shared/quality/evidence.ts';
import { isStandardsId } from '../../../src-shared/standards/standards.ts';
import type { Database } from '../../store/database.ts';
import type { PlacementRow } from '../../store/placements.ts';
import { getReading } from '../../store/readings.ts';
import { judgedChecks } from './judged-checks.ts';

/** When the latest check arrived, or 0. */
export function lastCheckSeenAt(db: Database, instrumentId: number): number {
  const check = judgedChecks(db, instrumentId).at(-1);
  return check ? getReading(db, check.readingId).seenAt : 0;
}

/** What the operator is told while a standard is on the bench, or is all that has been measured `since`; otherwise null. */
export function checkInstruction(
  db: Database,
  instrumentId: number,
  placement: PlacementRow | undefined,
  since: number,
): Instruction | null {
  if (placement && !isStandardsId(placement.patient)) return null;
  const check = judgedChecks(db, instrumentId).at(-1);
  if (!check || check.verdict === 'voided' || lastCheckSeenAt(db, instrumentId) < since) {
    return placement ? { tone: 'next', text: 'Load the standard and take one scan' } : null;
  }
  if (check.fault !== null) return { tone: 'repeat', text: `${check.fault}, and measure the standard again` };
  if (check.verdict === 'warning') {
    return { tone: 'wait', text: `The instrument check warns. ${check.causes[0]} Tell the manager, and go on` };
  }
  return check.verdict === 'failed'
    ? { tone: 'repeat', text: 'The instrument check failed. Measure the standard again' }
    : { tone: 'done', text: 'The instrument check is done. Ready for the next sample' };
}
