import type { AuditEntry, AuditFilter, FoundAuditEntry } from '../../src-shared/api/records.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';

const SEARCHED = `concat_ws(' ', actor, action, subject, before, after, reason)`;

/** Entries name rows by number, so a patient's ID is also looked for through the rows that belong to that patient. */
const OF_PATIENT = `subject IN (
  WITH owned AS (SELECT id, patientId FROM samples WHERE patientId = (SELECT id FROM patients WHERE key = ?))
  SELECT 'sample ' || id FROM owned UNION SELECT 'patient ' || patientId FROM owned
  UNION SELECT 'scan ' || id FROM scans WHERE sampleId IN (SELECT id FROM owned)
  UNION SELECT 'result ' || id FROM results WHERE sampleId IN (SELECT id FROM owned)
  UNION SELECT 'signature ' || id FROM signatures WHERE sampleId IN (SELECT id FROM owned))`;

const NUMBER = `CAST(substr(subject, instr(subject, ' ') + 1) AS INTEGER)`;
const PATIENT = `(SELECT patient FROM patients WHERE patients.id = iif(subject GLOB 'patient *', ${NUMBER},
  (SELECT patientId FROM samples WHERE samples.id = CASE substr(subject, 1, instr(subject, ' ') - 1)
    WHEN 'sample' THEN ${NUMBER}
    WHEN 'scan' THEN (SELECT sampleId FROM scans WHERE scans.id = ${NUMBER})
    WHEN 'reading' THEN (SELECT scans.sampleId FROM readings JOIN scans ON scans.id = scanId WHERE readings.id = ${NUMBER})
    WHEN 'result' THEN (SELECT sampleId FROM results WHERE results.id = ${NUMBER})
    WHEN 'signature' THEN (SELECT sampleId FROM signatures WHERE signatures.id = ${NUMBER}) END)))`;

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
      `(${eachWord.join(' AND ')} OR ${OF_PATIENT} OR hash = ?)`,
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
  const sql = `SELECT *, ${PATIENT} AS patient
    FROM (SELECT * FROM audit WHERE ${condition} ORDER BY id DESC LIMIT ? OFFSET ?) ORDER BY id DESC`;
  return db.all(sql, ...parameters, limit, offset);
}

export function lastAuditEntry(db: Database): Pick<AuditEntry, 'id' | 'hash'> | null {
  return db.find('SELECT id, hash FROM audit ORDER BY id DESC LIMIT 1') ?? null;
}
