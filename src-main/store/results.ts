import { hash } from 'node:crypto';
import type { Outcome, Result, ResultStatus } from '../../src-shared/api/samples.ts';
import type { Database } from './database.ts';

/** An outcome as its columns hold it, with JSON for the lists. */
export interface OutcomeColumns {
  status: ResultStatus;
  call: string | null;
  probabilities: string;
  score: number | null;
  distance: number | null;
  reasons: string;
}

export interface ResultRow extends OutcomeColumns {
  id: number;
  sampleId: number;
  /** Null while the sample is waiting. */
  version: number | null;
  createdAt: number;
  replicatesPassed: number;
  replicatesWanted: number;
  modelId: number | null;
  protocolId: number;
  software: string;
  /** JSON: everything besides the model and the protocol that is needed to compute it again. */
  inputs: string;
  /** JSON. */
  evidence: string;
}

export function toOutcome({ status, call, probabilities, score, distance, reasons }: OutcomeColumns): Outcome {
  return {
    status,
    call,
    probabilities: JSON.parse(probabilities) as Record<string, number>,
    score,
    distance,
    reasons: JSON.parse(reasons) as string[],
  };
}

export function toOutcomeColumns({ status, call, probabilities, score, distance, reasons }: Outcome): OutcomeColumns {
  return {
    status,
    call,
    probabilities: JSON.stringify(probabilities),
    score,
    distance,
    reasons: JSON.stringify(reasons),
  };
}

/** The columns are named one by one, so that a later migration cannot change the digest of an old result. */
export function resultDigest(row: ResultRow): string {
  const identity = [row.id, row.sampleId, row.version, row.createdAt, row.modelId, row.protocolId, row.software];
  const outcome = [row.status, row.call, row.probabilities, row.score, row.distance, row.reasons];
  const grounds = [row.replicatesPassed, row.replicatesWanted, row.inputs, row.evidence];
  return hash('sha256', JSON.stringify([identity, outcome, grounds]));
}

export function getResult(db: Database, id: number): ResultRow {
  return db.get('SELECT * FROM results WHERE id = ?', id);
}

export function modelOfResult(db: Database, id: number | null): number | null {
  return db.column<number | null>('SELECT modelId FROM results WHERE id = ?', id).at(0) ?? null;
}

export function latestVersion(db: Database, sampleId: number): ResultRow | undefined {
  return db.find('SELECT * FROM results WHERE sampleId = ? AND version > 0 ORDER BY version DESC LIMIT 1', sampleId);
}

export function insertResult(db: Database, result: Omit<ResultRow, 'id'>): ResultRow {
  return getResult(db, db.insert('results', result));
}

export function dropWaitingResultsExcept(db: Database, sampleId: number, keptId: number): void {
  db.run('DELETE FROM results WHERE sampleId = ? AND version IS NULL AND id <> ?', sampleId, keptId);
}

/** Newest first. */
export function resultVersions(db: Database, sampleId: number): Result[] {
  const sql = `SELECT results.id, results.version, results.createdAt, status, call, probabilities, score, distance,
      reasons, software, modelId, models.version AS modelVersion
    FROM results LEFT JOIN models ON models.id = modelId
    WHERE sampleId = ? AND results.version > 0 ORDER BY results.version DESC`;
  return db.all<ResultRow & { version: number; modelVersion: number }>(sql, sampleId).map((row) => ({
    ...toOutcome(row),
    id: row.id,
    version: row.version,
    createdAt: row.createdAt,
    model: row.modelId === null ? null : { id: row.modelId, version: row.modelVersion },
    software: row.software,
  }));
}
