import { hash } from 'node:crypto';
import type { Protocol } from '../../src-shared/quality/protocol.ts';
import { appendAudit, STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

export type AssayRow = Tables['assays'];

export function listAssays(db: Database): AssayRow[] {
  return db.select('assays', 'ORDER BY id');
}

export function getAssay(db: Database, id: number): AssayRow {
  return db.row('assays', id);
}

export function findAssayByName(db: Database, name: string): AssayRow | undefined {
  return db.select('assays', 'WHERE name = ?', name).at(0);
}

export function insertAssay(db: Database, name: string, protocolId: number): number {
  return db.insert('assays', { name, protocolId });
}

export function updateAssay(db: Database, id: number, changes: Partial<Omit<AssayRow, 'id'>>): void {
  db.update('assays', id, changes);
}

export function getProtocol(db: Database, id: number): Protocol {
  return JSON.parse(db.row('protocols', id).json) as Protocol;
}

export function ensureProtocol(db: Database, protocol: Protocol): number {
  const json = JSON.stringify(protocol);
  const known = db.column<number>('SELECT id FROM protocols WHERE json = ?', json).at(0);
  if (known !== undefined) return known;
  const id = db.insert('protocols', { json });
  const after = { digest: hash('sha256', json) };
  appendAudit(db, STATION_ACTOR, { action: 'protocol.added', subject: `protocol ${id}`, after });
  return id;
}
