import type { Database } from '../database.ts';
import { allCheckRows, checkDigest, toStoredCheck } from '../instrument-checks.ts';
import { auditedValue, compare, deletedRows } from './audited.ts';

export function* checkInstrumentChecks(db: Database): Generator<string> {
  for (const row of allCheckRows(db)) {
    const audited = (field: string): unknown => auditedValue(db, `check ${row.id}`, field);
    const name = `Instrument check ${row.id}`;
    yield* compare(name, checkDigest(row), audited('digest'));
    const decision = toStoredCheck(db, row).decision?.decision ?? null;
    yield* compare(name, decision, audited('decision') ?? null, 'has been voided, or accepted,');
  }
  if (db.count('PRAGMA user_version') >= 7) yield* deletedRows(db, 'check', 'instrumentChecks', ['check.filed']);
}
