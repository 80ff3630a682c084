import { hash } from 'node:crypto';
import type { Database } from '../database.ts';
import { resultDigest, type ResultRow } from '../results.ts';
import { signatureDigest, type SignatureRow } from '../signatures.ts';
import { auditedValue, compare, deletedRows } from './audited.ts';
import { tablesOf } from './formats.ts';

export function nameResult(db: Database, { id, sampleId }: ResultRow): string {
  const sql = 'SELECT patient FROM samples JOIN patients ON patients.id = patientId WHERE samples.id = ?';
  return `Result ${id} (sample ${sampleId}, patient ${db.column<string>(sql, sampleId).at(0) ?? 'unknown'})`;
}

export function* checkResults(db: Database): Generator<string> {
  const { results, tests } = tablesOf(db);
  for (const result of db.iterate<ResultRow>(`SELECT * FROM ${results}`)) {
    yield* compare(nameResult(db, result), resultDigest(result), auditedValue(db, `result ${result.id}`, 'digest'));
  }
  yield* deletedRows(db, 'result', 'results', ['result.recorded']);
  const sql = `SELECT tests.sampleId, shown.sampleId AS shownOf, resultId,
      (SELECT id FROM ${results} WHERE testId = tests.id ORDER BY version DESC LIMIT 1) AS latestId
    FROM ${tests} tests JOIN results shown ON shown.id = resultId WHERE resultId IS NOT latestId OR shownOf <> tests.sampleId`;
  type Row = { sampleId: number; shownOf: number; resultId: number; latestId: number | null };
  for (const { sampleId, shownOf, resultId, latestId } of db.all<Row>(sql)) {
    const wasRestored = shownOf === sampleId && auditedValue(db, `result ${resultId}`, 'inPlaceOf') === latestId;
    if (!wasRestored) yield `Sample ${sampleId} does not show its own latest result.`;
  }
}

/** The digests of all the messages that the trail says were made of a signature, in order. */
function auditedMessages(db: Database, signatureId: number): string[] {
  const sql = `SELECT after ->> '$.withdrawal.messageDigest' AS withdrawal, after ->> '$.messageDigest' AS own FROM audit
    WHERE subject = ? AND json_valid(after) ORDER BY id`;
  const made = db.all<Record<'withdrawal' | 'own', string | null>>(sql, `signature ${signatureId}`);
  return made.flatMap(({ withdrawal, own }) => [withdrawal, own].filter((digest) => digest !== null));
}

export function* checkSignatures(db: Database): Generator<string> {
  const sql = 'SELECT signatures.*, particulars FROM signatures LEFT JOIN reports ON signatureId = signatures.id';
  for (const signature of db.iterate<SignatureRow & { particulars: string | null }>(sql)) {
    const { id, sampleId, patient, particulars } = signature;
    const audited = (field: string): unknown => auditedValue(db, `signature ${id}`, field);
    const about = `${id} (sample ${sampleId}, patient ${patient})`;
    yield* compare(`Signature ${about}`, signatureDigest(signature), audited('digest'));
    yield* compare(`The report of signature ${about}`, hash('sha256', particulars ?? ''), audited('reportDigest'));
    const texts = db.column<string>('SELECT text FROM messages WHERE signatureId = ? ORDER BY id', id);
    const digests = auditedMessages(db, id);
    const stored = texts.map((text) => hash('sha256', text));
    yield* compare(`The HL7 message of signature ${about}`, stored.join(), digests.join());
  }
  yield* deletedRows(db, 'signature', 'signatures', ['sample.released', 'sample.rejected']);
  const { signatures, tests } = tablesOf(db);
  const misled = `SELECT tests.sampleId FROM ${tests} tests LEFT JOIN signatures ON signatures.id = signatureId
    WHERE signatureId IS NOT (SELECT max(id) FROM ${signatures} WHERE testId = tests.id)
      OR signatures.sampleId <> tests.sampleId
      OR (review = 'released' AND (signatures.decision IS NOT 'released' OR signedResultId IS NULL))
      OR (review IN ('rejected', 'withdrawn') AND signatures.decision IS NOT 'rejected')
      OR (signedResultId IS NOT NULL AND signedResultId IS NOT signatures.resultId)`;
  for (const id of db.column<number>(misled)) yield `Sample ${id} is marked otherwise than its signatures say.`;
}

/** Every `parts`th result, so that several processes can share the work. */
export function versionedResults(db: Database, part: number, parts: number): Iterable<ResultRow> {
  return db.iterate('SELECT * FROM results WHERE version IS NOT NULL AND id % ? = ?', parts, part);
}
