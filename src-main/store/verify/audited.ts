import type { Database } from '../database.ts';

/** What the trail last said about one row. A damaged entry says nothing here, and the chain's check names it. */
export function auditedValue(db: Database, subject: string, field: string): unknown {
  const sql = `SELECT after -> :path FROM audit WHERE subject = :subject
    AND iif(json_valid(after), after -> :path, NULL) IS NOT NULL ORDER BY id DESC LIMIT 1`;
  const [json] = db.column<string>(sql, { subject, path: `$.${field}` });
  return json === undefined ? undefined : JSON.parse(json);
}

/** Names each row, such as `result 12`, that an entry with this action speaks of and that `table` no longer has. */
export function* deletedRows(db: Database, kind: string, table: string, actions: string[]): Generator<string> {
  const sql = `SELECT id, subject FROM audit WHERE subject GLOB '${kind} *' AND action IN (SELECT value FROM json_each(?))
    AND NOT EXISTS (SELECT 1 FROM ${table} WHERE ${table}.rowid = CAST(substr(subject, ${kind.length + 2}) AS INTEGER))`;
  for (const { id, subject } of db.iterate<{ id: number; subject: string }>(sql, JSON.stringify(actions))) {
    yield `The row of ${table} for ${subject} has been deleted: audit entry ${id} records it.`;
  }
}

/** `row` begins a sentence. */
export function* compare(
  row: string,
  stored: unknown,
  audited: unknown,
  changed = 'has been edited',
): Generator<string> {
  if (audited === undefined) yield `${row} is not in the audit trail.`;
  else if (stored !== audited) yield `${row} ${changed} outside Amide.`;
}
