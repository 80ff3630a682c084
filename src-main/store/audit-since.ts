import type { AuditEntry } from '../../src-shared/api/records.ts';
import { STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';

export function lastAuditId(db: Database): number {
  return db.count('SELECT ifnull(max(id), 0) FROM audit');
}

/** What people other than `actor` have done after that entry, oldest first. */
export function othersEntriesAfter(db: Database, entryId: number, actor: string): AuditEntry[] {
  return db.select('audit', 'WHERE id > ? AND actor NOT IN (?, ?) ORDER BY id', entryId, actor, STATION_ACTOR);
}
