import { hash } from 'node:crypto';
import type { Signature } from '../../../src-shared/api/signatures.ts';
import type { Database } from '../database.ts';
import { resultDigest, type ResultRow } from '../results.ts';
import { signatureDigest } from '../signatures.ts';
import { auditedValue, compare, deletedRows } from './audited.ts';

export function nameResult(db: Database, { id, sampleId }: ResultRow): string {
  const sql = 'SELECT patient FROM samples JOIN patients ON patients.id = patientId WHERE samples.id = ?';
  return `Result ${id} (sample ${sampleId}, patient ${db.column<string>(sql, sampleId).at(0) ?? 'unknown'})`;
}

export function* checkResults(db: Database): Generator<string> {
  for (const result of db.iterate<ResultRow>('SELECT * FROM results')) {
    // Only a row that says no more than "waiting" goes unaudited.
    if (result.version === null && result.status === 'waiting' && result.call === null) continue;
    yield* compare(nameResult(db, result), resultDigest(result), auditedValue(db, `result ${result.id}`, 'digest'));
  }
  yield* deletedRows(db, 'result', 'results', ['result.recorded']);
  const misled = `SELECT samples.id FROM samples LEFT JOIN results shown ON shown.id = resultId
    WHERE shown.sampleId <> samples.id OR ((shown.id IS NULL OR shown.version IS NOT NULL)
      AND shown.version IS NOT (SELECT max(version) FROM results WHERE sampleId = samples.id))`;
  for (const id of db.column<number>(misled)) yield `Sample ${id} does not show its own latest result.`;
}

export function* checkSignatures(db: Database): Generator<string> {
  const sql = 'SELECT signatures.*, particulars FROM signatures LEFT JOIN reports ON signatureId = signatures.id';
  for (const signature of db.iterate<Signature & { particulars: string | null }>(sql)) {
    const { id, sampleId, patient, particulars } = signature;
    const audited = (field: string): unknown => auditedValue(db, `signature ${id}`, field);
    const about = `${id} (sample ${sampleId}, patient ${patient})`;
    yield* compare(`Signature ${about}`, signatureDigest(signature), audited('digest'));
    yield* compare(`The report of signature ${about}`, hash('sha256', particulars ?? ''), audited('reportDigest'));
    const texts = db.column<string>('SELECT text FROM messages WHERE signatureId = ? ORDER BY id', id);
    const digests = [audited('withdrawal.messageDigest'), audited('messageDigest')].filter(Boolean);
    const stored = texts.map((text) => hash('sha256', text));
    yield* compare(`The HL7 message of signature ${about}`, stored.join(), digests.join());
  }
  yield* deletedRows(db, 'signature', 'signatures', ['sample.released', 'sample.rejected']);
  const misled = `SELECT samples.id FROM samples LEFT JOIN signatures ON signatures.id = signatureId
    WHERE signatureId IS NOT (SELECT max(id) FROM signatures WHERE sampleId = samples.id)
      OR (samples.decision IN ('released', 'rejected') AND samples.decision IS NOT signatures.decision)
      OR (signedResultId IS NOT NULL AND signedResultId IS NOT signatures.resultId)`;
  for (const id of db.column<number>(misled)) yield `Sample ${id} is marked otherwise than its signatures say.`;
}

/** Every `parts`th result, so that several processes can share the work. */
export function versionedResults(db: Database, part: number, parts: number): Iterable<ResultRow> {
  return db.iterate('SELECT * FROM results WHERE version IS NOT NULL AND id % ? = ?', parts, part);
}
