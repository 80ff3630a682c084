import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

/** An HL7 message or a sheet that came from the laboratory system, and what became of it. */
export type ReceivedMessage = Tables['receivedMessages'];

export function findReceived(db: Database, sha256: string): ReceivedMessage | undefined {
  return db.select('receivedMessages', 'WHERE sha256 = ?', sha256).at(0);
}

/** One that has come before keeps its row. */
export function logReceived(db: Database, message: Omit<ReceivedMessage, 'id' | 'receivedAt' | 'times'>): void {
  db.run(
    `INSERT INTO receivedMessages (receivedAt, source, sender, controlId, type, state, error, summary, sha256, text)
    VALUES (:now, :source, :sender, :controlId, :type, :state, :error, :summary, :sha256, :text)
    ON CONFLICT DO UPDATE SET receivedAt = :now, times = times + 1, source = :source, state = :state, error = :error,
      summary = :summary`,
    { ...message, now: Date.now() },
  );
}

export function lastReceivedAt(db: Database): number | null {
  return db.column<number | null>('SELECT max(receivedAt) FROM receivedMessages')[0];
}

export function countRejectedSince(db: Database, time: number): number {
  return db.count(
    `SELECT count(*) FROM receivedMessages WHERE state IN ('partial', 'rejected') AND receivedAt > ?`,
    time,
  );
}
