import { z } from 'zod';
import { type MessageSummary, type OutboxSettings, outboxSettingsSchema } from '../../src-shared/api/records.ts';
import { MEANINGS } from '../../src-shared/api/signatures.ts';
import type { Database } from './database.ts';
import { readSettings, writeSettings } from './settings.ts';

export interface MessageRow extends Pick<MessageSummary, 'id' | 'controlId' | 'patient' | 'state'> {
  signatureId: number;
  orderNumber: string;
  stagedIn: string | null;
  text: string;
}

export function outboxSettings(db: Database): OutboxSettings {
  return readSettings(db, 'outbox', outboxSettingsSchema);
}

export function queueMessage(db: Database, message: Omit<MessageRow, 'id' | 'state' | 'stagedIn'>): void {
  db.insert('messages', { ...message, id: lastMessageNumber(db) + 1, state: 'queued' });
}

export function getMessage(db: Database, id: number): MessageRow {
  return db.get('SELECT * FROM messages WHERE id = ?', id);
}

/** Oldest first, so that a correction follows what it corrects. */
export function messagesIn(db: Database, state: MessageRow['state']): MessageRow[] {
  return db.all('SELECT * FROM messages WHERE state = ? ORDER BY id', state);
}

/** The oldest that are queued, but for those that must follow a withheld one. */
export function messagesToSend(db: Database, limit: number): MessageRow[] {
  return db.all(
    `SELECT * FROM messages WHERE state = 'queued' AND NOT EXISTS (SELECT 1 FROM messages earlier
      WHERE earlier.orderNumber = messages.orderNumber AND earlier.id < messages.id AND +earlier.state = 'withheld')
    ORDER BY id LIMIT ?`,
    limit,
  );
}

/** Those that correct or withdraw it, oldest first. */
export function laterMessages(db: Database, { id, orderNumber }: MessageRow): MessageRow[] {
  return db.all('SELECT * FROM messages WHERE orderNumber = ? AND id > ? ORDER BY id', orderNumber, id);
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

export function lastMessageOf(db: Database, sampleId: number): MessageRow | undefined {
  const sql = `SELECT messages.* FROM signatures CROSS JOIN messages ON signatureId = signatures.id
    WHERE sampleId = ? ORDER BY messages.id DESC LIMIT 1`;
  return db.find(sql, sampleId);
}

export function listMessages(db: Database): MessageSummary[] {
  return db.all(
    `SELECT messages.id, controlId, state, messages.patient, signedAt,
      iif(messages.patient = signatures.patient, meaning, ?) AS meaning
    FROM messages JOIN signatures ON signatures.id = signatureId
    WHERE messages.id IN (SELECT id FROM messages WHERE state IN ('queued', 'staged', 'withheld')
      UNION SELECT id FROM (SELECT id FROM messages WHERE state = 'delivered' ORDER BY id DESC LIMIT 100))
    ORDER BY state = 'delivered', messages.id DESC`,
    MEANINGS.withdrawal,
  );
}

const NUMBERING = 'message numbers';
const numberingSchema = z.object({ usedUpTo: z.int().default(0) });

/** A message's ID is also the number of its file. */
function lastMessageNumber(db: Database): number {
  const { usedUpTo } = readSettings(db, NUMBERING, numberingSchema);
  return Math.max(usedUpTo, db.count('SELECT ifnull(max(id), 0) FROM messages'));
}

export function skipMessageNumbers(db: Database, usedUpTo: number): void {
  writeSettings(db, NUMBERING, { usedUpTo: Math.max(usedUpTo, lastMessageNumber(db)) });
}
