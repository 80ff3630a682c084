import { hash } from 'node:crypto';
import type { Outcome, Result } from '../../src-shared/api/samples.ts';
import { toValues } from './clinical-values.ts';
import type { Database } from './database.ts';
import { RECORDED_CORRECTION, toRecordedCorrection } from './instrument-checks.ts';
import type { Tables } from './tables.ts';

/** `inputs` is JSON: everything besides the model and the protocol that is needed to compute it again. */
export type ResultRow = Tables['results'];

/** An outcome as its columns hold it, with JSON for the lists. */
export type OutcomeColumns = Pick<ResultRow, keyof Outcome>;

export const toAmount = (json: string | null): Outcome['amount'] => JSON.parse(json ?? 'null') as Outcome['amount'];

export function toOutcome({ status, call, probabilities, amount, score, distance, reasons }: OutcomeColumns): Outcome {
  return {
    status,
    call,
    probabilities: JSON.parse(probabilities) as Record<string, number>,
    amount: toAmount(amount),
    score,
    distance,
    reasons: JSON.parse(reasons) as string[],
  };
}

export function toOutcomeColumns({
  status,
  call,
  probabilities,
  amount,
  score,
  distance,
  reasons,
}: Outcome): OutcomeColumns {
  return {
    status,
    call,
    probabilities: JSON.stringify(probabilities),
    amount: amount && JSON.stringify(amount),
    score,
    distance,
    reasons: JSON.stringify(reasons),
  };
}

/** The columns are named one by one, so that a later migration cannot change the digest of an old result. */
export function resultDigest(row: ResultRow): string {
  const identity = [row.id, row.sampleId, row.version, row.createdAt, row.modelId, row.protocolId, row.software];
  const outcome = [row.status, row.call, row.probabilities, row.score, row.distance, row.reasons];
  if (row.amount) outcome.push(row.amount);
  const grounds = [row.replicatesPassed, row.replicatesWanted, row.inputs, row.evidence];
  return hash('sha256', JSON.stringify([identity, outcome, grounds]));
}

export function getResult(db: Database, id: number): ResultRow {
  return db.row('results', id);
}

export function resultInBrief(
  db: Database,
  id: number,
): Pick<Outcome, 'status' | 'call' | 'amount'> & Pick<ResultRow, 'modelId'> {
  const sql = 'SELECT status, call, amount, modelId FROM results INDEXED BY resultsInBrief WHERE id = ?';
  const { status, call, amount, modelId } = db.get<ResultRow>(sql, id);
  return { status, call, amount: toAmount(amount), modelId };
}

export function latestVersion(db: Database, testId: number): ResultRow | undefined {
  return db.select('results', 'WHERE testId = ? ORDER BY version DESC LIMIT 1', testId).at(0);
}

export function insertResult(db: Database, result: Omit<ResultRow, 'id'>): ResultRow {
  return getResult(db, db.insert('results', result));
}

export function correctionOfResult(db: Database, id: number): Result['axisCorrection'] {
  return toRecordedCorrection(
    db.column<string | null>(`SELECT ${RECORDED_CORRECTION} FROM results WHERE id = ?`, id)[0],
  );
}

/** Newest first. */
export function resultVersions(db: Database, testId: number): Result[] {
  const sql = `SELECT results.id, measurementId, results.version, results.createdAt, status, call, probabilities, score,
      amount, distance, reasons, software, inputs -> 'values' AS used, modelId, models.version AS modelVersion, ${RECORDED_CORRECTION} AS correction
    FROM results LEFT JOIN models ON models.id = modelId WHERE testId = ? ORDER BY results.version DESC`;
  return db
    .all<ResultRow & { modelVersion: number; correction: string | null; used: string | null }>(sql, testId)
    .map((row) => ({
      ...toOutcome(row),
      id: row.id,
      measurementId: row.measurementId,
      version: row.version,
      createdAt: row.createdAt,
      model: row.modelId === null ? null : { id: row.modelId, version: row.modelVersion },
      software: row.software,
      axisCorrection: toRecordedCorrection(row.correction),
      values: toValues(row.used),
    }));
}
