import { hash } from 'node:crypto';
import type { Signature } from '../../src-shared/api/signatures.ts';
import type { Database } from './database.ts';

export function getSignature(db: Database, id: number): Signature {
  return db.get('SELECT * FROM signatures WHERE id = ?', id);
}

/** Newest first. */
export function signaturesOfSample(db: Database, sampleId: number): Signature[] {
  return db.all('SELECT * FROM signatures WHERE sampleId = ? ORDER BY id DESC', sampleId);
}

export function insertSignature(db: Database, signature: Omit<Signature, 'id'>): Signature {
  return getSignature(db, db.insert('signatures', signature));
}

/** The columns are named one by one, so that a later migration cannot change the digest of an old signature. */
export function signatureDigest(row: Signature): string {
  const subject = [row.id, row.sampleId, row.resultId, row.patient, row.patientName, row.secondId, row.birthDate];
  const act = [row.decision, row.amendsId, row.meaning, row.comment, row.controlOverride];
  return hash('sha256', JSON.stringify([subject, act, row.signedAt, row.signer, row.username]));
}
