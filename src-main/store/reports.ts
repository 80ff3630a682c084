import { type AssayWording, assayWordingSchema } from '../../src-shared/api/records.ts';
import type { Database } from './database.ts';
import { readSettings, writeSettings } from './settings.ts';

export function assayWording(db: Database, assayId: number): AssayWording {
  return readSettings(db, `wording ${assayId}`, assayWordingSchema);
}

export function saveAssayWording(db: Database, assayId: number, wording: AssayWording): void {
  writeSettings(db, `wording ${assayId}`, wording);
}

export function keepParticulars(db: Database, signatureId: number, particulars: string): void {
  db.insert('reports', { signatureId, particulars });
}

export function signedParticulars(db: Database, signatureId: number): string {
  return db.get<{ particulars: string }>('SELECT particulars FROM reports WHERE signatureId = ?', signatureId)
    .particulars;
}
