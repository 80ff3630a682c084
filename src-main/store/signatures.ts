import { hash } from 'node:crypto';
import type { Signature } from '../../src-shared/api/signatures.ts';
import { signatureKind } from '../../src-shared/lifecycle/test.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

export type SignatureRow = Tables['signatures'];

function withKind(db: Database, row: SignatureRow): Signature {
  const earlier = row.amendsId === null ? null : db.row('signatures', row.amendsId).decision;
  return { ...row, kind: signatureKind(row.decision, earlier) };
}

export function getSignature(db: Database, id: number): Signature {
  return withKind(db, db.row('signatures', id));
}

/** Newest first. */
export function signaturesOfTest(db: Database, testId: number): Signature[] {
  return db.select('signatures', 'WHERE testId = ? ORDER BY id DESC', testId).map((row) => withKind(db, row));
}

export function insertSignature(db: Database, signature: Omit<SignatureRow, 'id'>): Signature {
  return getSignature(db, db.insert('signatures', signature));
}

/** The columns are named one by one, so that a later migration cannot change the digest of an old signature. */
export function signatureDigest(row: SignatureRow): string {
  const subject = [row.id, row.sampleId, row.resultId, row.patient, row.patientName, row.secondId, row.birthDate];
  const act = [row.decision, row.amendsId, row.meaning, row.comment, row.controlOverride];
  return hash('sha256', JSON.stringify([subject, act, row.signedAt, row.signer, row.username]));
}
