import { z } from 'zod';
import { type OutboxSettings, outboxSettingsSchema } from '../../src-shared/api/messages.ts';
import type { Database } from './database.ts';
import { readSettings, writeSettings } from './settings.ts';
import type { Tables } from './tables.ts';

/** `controlId` is HL7's name for MSH-10, and `patient` the ID that the message was signed under. */
export type MessageRow = Tables['messages'];

export function outboxSettings(db: Database): OutboxSettings {
  return readSettings(db, 'outbox', outboxSettingsSchema);
}

export function queueMessage(
  db: Database,
  message: Pick<MessageRow, 'signatureId' | 'controlId' | 'orderNumber' | 'placerNumber' | 'patient' | 'text'>,
): void {
  db.insert('messages', { ...message, id: lastMessageNumber(db) + 1, state: 'queued', changedAt: Date.now() });
}

export function getMessage(db: Database, id: number): MessageRow {
  return db.row('messages', id);
}

/** Oldest first, so that a correction follows what it corrects. */
export function messagesIn(db: Database, state: MessageRow['state']): MessageRow[] {
  return db.select('messages', 'WHERE state = ? ORDER BY id', state);
}

/** The oldest that have yet to go, up to any that was refused, and but for those that must follow a withheld one. */
export function messagesToSend(db: Database, limit: number): MessageRow[] {
  const firstIn = (state: string): string => `SELECT * FROM (SELECT * FROM messages WHERE state = '${state}'
    AND id < ifnull((SELECT min(id) FROM messages WHERE state = 'refused'), 1e18)
    AND NOT EXISTS (SELECT 1 FROM messages earlier
      WHERE earlier.orderNumber = messages.orderNumber AND earlier.id < messages.id AND +earlier.state = 'withheld')
    ORDER BY id LIMIT :limit)`;
  return db.all(`${firstIn('queued')} UNION ALL ${firstIn('sent')} ORDER BY id LIMIT :limit`, { limit });
}

export function messageWithControlId(db: Database, controlId: string): MessageRow | undefined {
  return db.select('messages', 'WHERE controlId = ?', controlId).at(0);
}

/** False only where it never left, or the receiver said each time that it had not taken it. */
export const mayHaveArrived = ({ state, tries, refusals }: MessageRow): boolean =>
  state === 'delivered' || tries > refusals;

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
  db.update('messages', id, { state, stagedIn, changedAt: Date.now() });
}

export function noteOnMessage(
  db: Database,
  id: number,
  notes: Partial<Pick<MessageRow, 'tries' | 'refusals' | 'answer' | 'error'>>,
): void {
  db.update('messages', id, notes);
}

/** The staging folder of the latest delivery. */
export function lastDeliveredFrom(db: Database): string | null | undefined {
  return db.column<string | null>(
    `SELECT stagedIn FROM messages WHERE state = 'delivered' ORDER BY id DESC LIMIT 1`,
  )[0];
}

/** The receiver has not heard of one that was set aside without arriving, and never will. */
const isHeardOf = (message: MessageRow): boolean => message.state !== 'set-aside' || mayHaveArrived(message);

/** The latest first. */
export function messagesOfTest(db: Database, testId: number): MessageRow[] {
  const sql = `SELECT messages.* FROM signatures CROSS JOIN messages ON signatureId = signatures.id
    WHERE testId = ? ORDER BY messages.id DESC`;
  return db.all(sql, testId);
}

const lastHeardOf = (db: Database, testId: number): MessageRow | undefined =>
  messagesOfTest(db, testId).find(isHeardOf);

/** Whether another test's result has taken the place of this one's, under the same order. */
export function wasTakenOver(db: Database, testId: number): boolean {
  const last = lastHeardOf(db, testId);
  return last !== undefined && laterMessages(db, last).some(isHeardOf);
}

/** The one that stands at the receiver for this test, or will. */
export function lastMessageOf(db: Database, testId: number): MessageRow | undefined {
  return wasTakenOver(db, testId) ? undefined : lastHeardOf(db, testId);
}

/** The last that gave this test's assay under a placer's number, from whichever of the patient's samples. */
export function lastAnswerTo(
  db: Database,
  placerNumber: string,
  patient: string,
  testId: number,
): MessageRow | undefined {
  const sql = `SELECT messages.* FROM messages CROSS JOIN signatures ON signatures.id = messages.signatureId
    CROSS JOIN tests ON tests.id = testId
    WHERE placerNumber = ? AND messages.patient = ? AND assayId = (SELECT assayId FROM tests WHERE id = ?) ORDER BY messages.id DESC`;
  return db.all<MessageRow>(sql, placerNumber, patient, testId).find(isHeardOf);
}

/** Where the first message of an order was set aside, the next result began another. This is that one's message. */
export function sentInPlaceOf(db: Database, message: MessageRow): MessageRow | undefined {
  const { id, orderNumber, placerNumber, patient, signatureId } = message;
  if (db.select('messages', 'WHERE orderNumber = ? AND id <= ?', orderNumber, id).some(isHeardOf)) return undefined;
  const { testId } = db.row('signatures', signatureId);
  const latest = [lastHeardOf(db, testId), placerNumber ? lastAnswerTo(db, placerNumber, patient, testId) : undefined];
  return latest.find((one) => one && one.id > id && one.orderNumber !== orderNumber);
}

/** SQL for whether a row of `messages` tells its signature, and is not the withdrawal that clears the way for that (OBX-11 `W`). */
export const IS_SIGNATURES_OWN = `(messages.patient = signatures.patient
  AND (messages.id = (SELECT max(id) FROM messages own WHERE own.signatureId = signatures.id) OR NOT instr(text, '|W|||')))`;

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
