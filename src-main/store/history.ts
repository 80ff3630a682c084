// What a restore reads of a database or a backup. Only columns that every released format has are named.
import type { LostSignature } from '../../src-shared/api/restore.ts';
import type { Database } from './database.ts';

export interface History {
  /** The hash of the first audit entry, which a station shares with its backups and with no other station. */
  origin: string | null;
  lastEntryId: number;
  lastEntryAt: number;
  lastMessageNumber: number;
}

export function historyOf(db: Database): History {
  return db.get(`SELECT (SELECT hash FROM audit ORDER BY id LIMIT 1) AS origin,
    ifnull((SELECT max(id) FROM audit), 0) AS lastEntryId,
    ifnull((SELECT at FROM audit ORDER BY id DESC LIMIT 1), 0) AS lastEntryAt,
    ifnull((SELECT max(id) FROM messages), 0) AS lastMessageNumber`);
}

/** After an earlier restore, two databases may give one number to different signatures. */
const signatureKeys = (db: Database): Iterable<{ id: number; key: string }> =>
  db.iterate('SELECT id, json_array(id, signedAt, username, patient) AS key FROM signatures ORDER BY id');

function describeSignature(db: Database, id: number): LostSignature {
  const signature = db.get<Omit<LostSignature, 'messageIds'>>(
    `SELECT signedAt, signer, meaning, patient, particulars ->> 'sample' AS sample, ifnull(call, status) AS result
    FROM signatures LEFT JOIN reports ON reports.signatureId = signatures.id LEFT JOIN results ON results.id = resultId
    WHERE signatures.id = ?`,
    id,
  );
  const sent = `SELECT controlId FROM messages WHERE signatureId = ? AND state <> 'queued' ORDER BY id`;
  return { ...signature, messageIds: db.column(sent, id) };
}

/** Oldest first. */
export function signaturesMissingFrom(backup: Database, later: Database): LostSignature[] {
  const kept = new Set(Array.from(signatureKeys(backup), ({ key }) => key));
  return [...signatureKeys(later)].filter(({ key }) => !kept.has(key)).map(({ id }) => describeSignature(later, id));
}
