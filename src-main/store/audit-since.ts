import type { AuditEntry } from '../../src-shared/api/records.ts';
import { STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';

export function lastAuditId(db: Database): number {
  return db.count('SELECT ifnull(max(id), 0) FROM audit');
}

/** What others than `actor` have done after that entry, oldest first. Of the station's own entries, only those of `stationActions`. */
export function othersEntriesAfter(
  db: Database,
  entryId: number,
  actor: string,
  stationActions: string[],
): AuditEntry[] {
  const clauses = `WHERE id > ? AND actor <> ? AND (actor <> ? OR action IN (SELECT value FROM json_each(?))) ORDER BY id`;
  return db.select('audit', clauses, entryId, actor, STATION_ACTOR, JSON.stringify(stationActions));
}
