import { type MessageSummary, type OutboxSettings, outboxSettingsSchema } from '../../src-shared/api/records.ts';
import type { Database } from './database.ts';
import { readSettings } from './settings.ts';

export interface MessageRow extends Pick<MessageSummary, 'id' | 'controlId' | 'state'> {
  signatureId: number;
  stagedIn: string | null;
  text: string;
}

export function outboxSettings(db: Database): OutboxSettings {
  return readSettings(db, 'outbox', outboxSettingsSchema);
}

export function queueMessage(db: Database, message: Pick<MessageRow, 'signatureId' | 'controlId' | 'text'>): void {
  db.insert('messages', { ...message, state: 'queued' });
}

export function getMessage(db: Database, id: number): MessageRow {
  return db.get('SELECT * FROM messages WHERE id = ?', id);
}

/** Oldest first, so that a correction follows what it corrects. */
export function messagesIn(db: Database, state: MessageRow['state'], limit = -1): MessageRow[] {
  return db.all('SELECT * FROM messages WHERE state = ? ORDER BY id LIMIT ?', state, limit);
}

export function countMessages(db: Database, state: MessageRow['state']): number {
  return db.count('SELECT count(*) FROM messages WHERE state = ?', state);
}

export function setMessageState(
  db: Database,
  id: number,
  state: MessageRow['state'],
  stagedIn: string | null = null,
): void {
  db.update('messages', id, { state, stagedIn });
}

/** The staging folder of the latest delivery. */
export function lastDeliveredFrom(db: Database): string | null | undefined {
  return db.column<string | null>(
    `SELECT stagedIn FROM messages WHERE state = 'delivered' ORDER BY id DESC LIMIT 1`,
  )[0];
}

export function firstControlId(db: Database, sampleId: number): string | undefined {
  const sql = `SELECT controlId FROM signatures JOIN messages ON signatureId = signatures.id
    WHERE sampleId = ? ORDER BY messages.id LIMIT 1`;
  return db.column<string>(sql, sampleId)[0];
}

export function listMessages(db: Database): MessageSummary[] {
  return db.all(`SELECT messages.id, controlId, state, patient, meaning, signedAt
    FROM messages JOIN signatures ON signatures.id = signatureId
    WHERE messages.id IN (SELECT id FROM messages WHERE state IN ('queued', 'staged', 'withheld')
      UNION SELECT id FROM (SELECT id FROM messages WHERE state = 'delivered' ORDER BY id DESC LIMIT 100))
    ORDER BY state = 'delivered', messages.id DESC`);
}
