import type { AuditEntry } from '../../../src-shared/api/records.ts';
import { chainHash } from '../audit.ts';
import type { Database } from '../database.ts';

const GUARDS = ['auditIsNeverEdited', 'auditIsNeverDeleted'];

function missing(first: number, last: number): string {
  return first === last
    ? `Audit entry ${first} has been deleted`
    : `Audit entries ${first} to ${last} have been deleted`;
}

export function* checkChain(db: Database): Generator<string> {
  let previous = { id: 0, hash: '' };
  // An entry whose hash alone was edited must not put its sound successor in the wrong.
  let previousDue = '';
  for (const entry of db.iterate<AuditEntry>('SELECT * FROM audit ORDER BY id')) {
    const due = chainHash(previous.hash, entry);
    if (entry.id > previous.id + 1) yield `${missing(previous.id + 1, entry.id - 1)}.`;
    else if (entry.hash !== due && entry.hash !== chainHash(previousDue, entry)) {
      yield `Audit entry ${entry.id} (${entry.action}, ${entry.subject}) has been edited, inserted or moved.`;
    }
    [previous, previousDue] = [entry, due];
  }
  // SQLite remembers the highest ID that it has ever given.
  const issued = db.count(`SELECT ifnull(max(seq), 0) FROM sqlite_sequence WHERE name = 'audit'`);
  if (issued > previous.id) yield `${missing(previous.id + 1, issued)} from the end of the trail.`;

  const triggers = db.column<string>(`SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit'`);
  for (const guard of GUARDS.filter((name) => !triggers.includes(name))) {
    yield `The trigger ${guard}, which keeps the audit trail append-only, has been removed.`;
  }
}
