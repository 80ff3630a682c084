import { hash } from 'node:crypto';
import type { Protocol } from '../../src-shared/quality/protocol.ts';
import { appendAudit, STATION_ACTOR } from './audit.ts';
import type { Database } from './database.ts';

export interface AssayRow {
  id: number;
  name: string;
  protocolId: number;
  modelId: number | null;
}

export function listAssays(db: Database): AssayRow[] {
  return db.all('SELECT * FROM assays ORDER BY id');
}

export function getAssay(db: Database, id: number): AssayRow {
  return db.get('SELECT * FROM assays WHERE id = ?', id);
}

export function findAssayByName(db: Database, name: string): AssayRow | undefined {
  return db.find('SELECT * FROM assays WHERE name = ?', name);
}

export function insertAssay(db: Database, name: string, protocolId: number): number {
  return db.insert('assays', { name, protocolId });
}

export function updateAssay(db: Database, id: number, changes: Partial<Omit<AssayRow, 'id'>>): void {
  db.update('assays', id, changes);
}

export function getProtocol(db: Database, id: number): Protocol {
  return JSON.parse(db.get<{ json: string }>('SELECT json FROM protocols WHERE id = ?', id).json) as Protocol;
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
