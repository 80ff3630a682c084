import { hash } from 'node:crypto';
import type { AuditEntry } from '../../src-shared/api/records.ts';
import type { Database } from './database.ts';

/** The actor of whatever the station does by itself. */
export const STATION_ACTOR = 'Amide';

export interface Change {
  /** Such as `scan.excluded`. */
  action: string;
  /** Such as `scan 12`. */
  subject: string;
  before?: unknown;
  after?: unknown;
  reason?: string;
}

export function chainHash(previousHash: string, row: Omit<AuditEntry, 'id' | 'hash'>): string {
  const { at, actor, action, subject, before, after, reason } = row;
  return hash('sha256', JSON.stringify([previousHash, at, actor, action, subject, before, after, reason]));
}

/** Call it inside the transaction that makes the change. */
export function appendAudit(db: Database, actor: string, change: Change): void {
  const [previousHash = ''] = db.column<string>('SELECT hash FROM audit ORDER BY id DESC LIMIT 1');
  const row = {
    at: Date.now(),
    actor: wellFormed(actor),
    action: change.action,
    subject: wellFormed(change.subject),
    before: change.before === undefined ? null : JSON.stringify(change.before),
    after: change.after === undefined ? null : JSON.stringify(change.after),
    reason: change.reason === undefined ? null : wellFormed(change.reason),
  };
  db.insert('audit', { ...row, hash: chainHash(previousHash, row) });
}

/** A lone surrogate does not survive SQLite's UTF-8, and the row would then no longer match its hash. */
function wellFormed(text: string): string {
  return Buffer.from(text).toString();
}

export function lastAuditTime(db: Database): number {
  return db.column<number>('SELECT at FROM audit ORDER BY id DESC LIMIT 1').at(0) ?? 0;
}
