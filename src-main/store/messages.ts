import { z } from 'zod';
import { type MessageSummary, type OutboxSettings, outboxSettingsSchema } from '../../src-shared/api/records.ts';
import { MEANINGS } from '../../src-shared/api/signatures.ts';
import type { Database } from './database.ts';
import { readSettings, writeSettings } from './settings.ts';
import type { Tables } from './tables.ts';

/** `controlId` is HL7's name for MSH-10, and `patient` the ID that the message was sent under. */
export type MessageRow = Tables['messages'];

export function outboxSettings(db: Database): OutboxSettings {
  return readSettings(db, 'outbox', outboxSettingsSchema);
}

export function queueMessage(db: Database, message: Omit<MessageRow, 'id' | 'state' | 'stagedIn'>): void {
  db.insert('messages', { ...message, id: lastMessageNumber(db) + 1, state: 'queued' });
}

export function getMessage(db: Database, id: number): MessageRow {
  return db.row('messages', id);
}

/** Oldest first, so that a correction follows what it corrects. */
export function messagesIn(db: Database, state: MessageRow['state']): MessageRow[] {
  return db.select('messages', 'WHERE state = ? ORDER BY id', state);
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
  return db.select('messages', 'WHERE orderNumber = ? AND id > ? ORDER BY id', orderNumber, id);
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

export function lastMessageOf(db: Database, testId: number): MessageRow | undefined {
  const sql = `SELECT messages.* FROM signatures CROSS JOIN messages ON signatureId = signatures.id
    WHERE testId = ? ORDER BY messages.id DESC LIMIT 1`;
  return db.find(sql, testId);
}

/** The number of the first order that any of a sample's tests was sent in, under this patient's ID. */
export function firstOrderOf(db: Database, sampleId: number, patient: string): string | undefined {
  const sql = `SELECT orderNumber FROM tests CROSS JOIN signatures ON testId = tests.id
    CROSS JOIN messages ON messages.signatureId = signatures.id
    WHERE tests.sampleId = ? AND messages.patient = ? ORDER BY messages.id LIMIT 1`;
  return db.column<string>(sql, sampleId, patient).at(0);
}

export function markUnsent(db: Database, testId: number, isUnsent: boolean): void {
  db.run(
    isUnsent ? 'INSERT OR IGNORE INTO unsentTests VALUES (?)' : 'DELETE FROM unsentTests WHERE testId = ?',
    testId,
  );
}

/** A release that a correction has overtaken, or is about to, waits: it may be another patient's result. */
const UNSENT = `unsentTests JOIN tests ON tests.id = testId WHERE decision <> 'released' OR (review = 'released'
  AND NOT EXISTS (SELECT 1 FROM measurements WHERE sampleId = tests.sampleId AND +revision <> screenedRevision))`;

export function countUnsent(db: Database): number {
  return db.count(`SELECT count(*) FROM ${UNSENT}`);
}

/** The latest signatures of tests that await an outbox. */
export function unsentSignatures(db: Database, limit: number): number[] {
  return db.column(`SELECT signatureId FROM ${UNSENT} ORDER BY testId LIMIT ?`, limit);
}

/** Gives up those of which the receiver has never heard, and answers how many. */
export function forgetUnsentFirstReports(db: Database): number {
  return db.run(`DELETE FROM unsentTests WHERE NOT EXISTS (SELECT 1 FROM signatures
    JOIN messages ON signatureId = signatures.id WHERE signatures.testId = unsentTests.testId)`);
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
