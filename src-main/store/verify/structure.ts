import { hash } from 'node:crypto';
import type { Database } from '../database.ts';

export function* checkPages(db: Database): Generator<string> {
  for (const finding of db.column<string>('PRAGMA integrity_check')) {
    if (finding !== 'ok') yield `The database is damaged: ${finding}`;
  }
}

export function* checkReferences(db: Database): Generator<string> {
  type Broken = { table: string; rowid: number | null; parent: string };
  for (const { table, rowid, parent } of db.iterate<Broken>('PRAGMA foreign_key_check')) {
    yield `Row ${rowid ?? ''} of ${table} refers to a row of ${parent} that is gone.`;
  }
}

export function* checkStoredBytes(db: Database): Generator<string> {
  type Blob = { id: number; sha256: string; bytes: Uint8Array };
  for (const { id, sha256, bytes } of db.iterate<Blob>('SELECT id, sha256, bytes FROM blobs')) {
    if (hash('sha256', bytes) === sha256) continue;
    const [path = 'no file'] = db.column<string>('SELECT path FROM files WHERE sha256 = ?', sha256);
    yield `The stored bytes of ${path} (blob ${id}) no longer match their hash, ${sha256}.`;
  }
}
