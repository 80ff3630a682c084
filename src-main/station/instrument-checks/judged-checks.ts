import { type JudgedCheck, judgeChecks } from '../../../src-shared/standards/judge-checks.ts';
import type { Database } from '../../store/database.ts';
import { checksOfInstrument, stampOfChecks } from '../../store/instrument-checks.ts';

/** Every scan asks for them, and they change about once a day. */
const remembered = new WeakMap<Database, Map<number, { stamp: string; checks: JudgedCheck[] }>>();

/** An instrument's checks, in the order in which they were filed. */
export function judgedChecks(db: Database, instrumentId: number): readonly JudgedCheck[] {
  const stamp = stampOfChecks(db, instrumentId);
  if (stamp === null) return [];
  const instruments = remembered.get(db) ?? new Map<number, { stamp: string; checks: JudgedCheck[] }>();
  const known = instruments.get(instrumentId);
  const checks = known?.stamp === stamp ? known.checks : judgeChecks(checksOfInstrument(db, instrumentId));
  remembered.set(db, instruments.set(instrumentId, { stamp, checks }));
  return checks;
}
