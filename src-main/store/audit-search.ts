import type { AuditEntry, AuditFilter, FoundAuditEntry } from '../../src-shared/api/records.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { IS_MOVE, ownersOf } from './audit-owners.ts';
import { STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';

const SEARCHED = `concat_ws(' ', actor, action, subject, before, after, reason)`;

/** Entries name rows by number, so a patient's or a tube's ID is also looked for through every row that was ever theirs. */
const OF_ID = `subject IN (
  WITH sought (key) AS (SELECT ?), record AS (SELECT id FROM patients WHERE key = (SELECT key FROM sought)),
    moves AS MATERIALIZED (SELECT subject, before, after FROM audit INDEXED BY auditOfMoves WHERE ${IS_MOVE}),
    owned AS (SELECT id FROM samples WHERE patientId IN record
      UNION SELECT id FROM samples WHERE nameKey = (SELECT key FROM sought)
      UNION SELECT value FROM moves, json_each(after, '$.sampleIds') WHERE subject = (SELECT 'patient ' || id FROM record))
  SELECT 'sample ' || id FROM owned UNION SELECT 'patient ' || id FROM record
  UNION SELECT 'measurement ' || id FROM measurements WHERE sampleId IN owned
  UNION SELECT 'scan ' || id FROM scans WHERE measurementId IN (SELECT id FROM measurements WHERE sampleId IN owned)
  UNION SELECT subject FROM moves WHERE before ->> 'sampleId' IN owned
    OR EXISTS (SELECT 1 FROM json_each(after, '$.sampleIds') WHERE value IN owned)
  UNION SELECT 'result ' || id FROM results WHERE testId IN (SELECT id FROM tests WHERE sampleId IN owned)
  UNION SELECT 'signature ' || id FROM signatures WHERE sampleId IN owned)`;

const containing = (text: string): string => `%${text.replace(/[\\%_]/g, '\\$&')}%`;

function conditionOf({ text, from, to, peopleOnly }: AuditFilter): [sql: string, ...parameters: (string | number)[]] {
  const parts: [string, ...(string | number)[]][] = [['1']];
  if (from !== null) parts.push(['at >= ?', from]);
  if (to !== null) parts.push(['at < ?', to]);
  if (peopleOnly) parts.push(['actor <> ?', STATION_ACTOR]);
  const words = text.split(/\s+/).filter(Boolean);
  if (words.length > 0) {
    // Text inside JSON has its quotes and backslashes escaped.
    const eachWord = words.map(() => `(${SEARCHED} LIKE ? ESCAPE '\\' OR instr(concat(before, after), ?))`);
    parts.push([
      `(${eachWord.join(' AND ')} OR ${OF_ID} OR hash = ?)`,
      ...words.flatMap((word) => [containing(word), JSON.stringify(word).slice(1, -1)]),
      identifierKey(text),
      text.trim(),
    ]);
  }
  return [parts.map(([sql]) => sql).join(' AND '), ...parts.flatMap(([, ...parameters]) => parameters)];
}

export function countAudit(db: Database, filter: AuditFilter): number {
  const [condition, ...parameters] = conditionOf(filter);
  return db.count(`SELECT count(*) FROM audit WHERE ${condition}`, ...parameters);
}

/** Newest first. */
export function searchAudit(db: Database, filter: AuditFilter, offset: number, limit: number): FoundAuditEntry[] {
  const [condition, ...parameters] = conditionOf(filter);
  return db
    .select('audit', `WHERE ${condition} ORDER BY id DESC LIMIT ? OFFSET ?`, ...parameters, limit, offset)
    .map((entry) => ({ ...entry, ...ownersOf(db, entry) }));
}

export function lastAuditEntry(db: Database): Pick<AuditEntry, 'id' | 'hash'> | null {
  return db.find('SELECT id, hash FROM audit ORDER BY id DESC LIMIT 1') ?? null;
}
