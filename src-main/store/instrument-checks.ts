import { hash } from 'node:crypto';
import type { RecordedCorrection } from '../../src-shared/standards/axis-correction.ts';
import type { CheckDecision, StoredCheck } from '../../src-shared/standards/judge-checks.ts';
import type { MeasuredBand } from '../../src-shared/standards/measure-standard.ts';
import type { StandardId } from '../../src-shared/standards/standards.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

export type CheckRow = Tables['instrumentChecks'];

export function toStoredCheck(db: Database, row: CheckRow): StoredCheck {
  const { id, readingId, time, lastScanId, fault } = row;
  const sql = 'SELECT decision, at, actor, reason FROM checkDecisions WHERE checkId = ? ORDER BY id DESC LIMIT 1';
  return {
    ...{ id, readingId, time, lastScanId, fault },
    standard: row.standard as StandardId,
    simulated: row.simulated === 1,
    bands: JSON.parse(row.bands) as MeasuredBand[],
    decision: db.find<CheckDecision>(sql, id) ?? null,
  };
}

export function getCheckRow(db: Database, id: number): CheckRow {
  return db.row('instrumentChecks', id);
}

/** In the order in which they were filed. None in a backup from before there were any. */
export function allCheckRows(db: Database): CheckRow[] {
  return db.count('PRAGMA user_version') < 7 ? [] : db.select('instrumentChecks', 'ORDER BY id');
}

export function checksOfInstrument(db: Database, instrumentId: number): StoredCheck[] {
  const rows = db.select('instrumentChecks', 'WHERE instrumentId = ? ORDER BY id', instrumentId);
  return rows.map((row) => toStoredCheck(db, row));
}

/** A text that changes whenever an instrument's checks do; null where it has none. */
export function stampOfChecks(db: Database, instrumentId: number): string | null {
  const sql = `SELECT json_array(id, readingId, (SELECT json_array(id, at) FROM checkDecisions ORDER BY id DESC LIMIT 1))
    FROM instrumentChecks WHERE instrumentId = ? ORDER BY id DESC LIMIT 1`;
  return db.column<string>(sql, instrumentId).at(0) ?? null;
}

export function insertCheck(db: Database, check: Omit<CheckRow, 'id' | 'lastScanId'>): CheckRow {
  const lastScanId = db.count('SELECT ifnull(max(id), 0) FROM scans');
  return getCheckRow(db, db.insert('instrumentChecks', { ...check, lastScanId }));
}

export function checkDigest(row: CheckRow): string {
  const { id, instrumentId, readingId, standard, simulated, time, lastScanId, fault, bands } = row;
  const fields = [id, instrumentId, readingId, standard, simulated, time, lastScanId, fault, bands];
  return hash('sha256', JSON.stringify(fields));
}

export function insertCheckDecision(db: Database, checkId: number, decision: CheckDecision): void {
  db.insert('checkDecisions', { checkId, ...decision });
}

/** The measurements on an instrument that have a scan later than this one. */
export function measurementsAfterScan(db: Database, instrumentId: number, scanId: number): number[] {
  const sql = `SELECT DISTINCT measurementId FROM scans CROSS JOIN measurements ON measurements.id = measurementId
    CROSS JOIN benches ON benches.id = benchId WHERE scans.id > ? AND instrumentId = ? ORDER BY measurementId DESC`;
  return db.column(sql, scanId, instrumentId);
}

/** SQL for what a row of `results` says was done to its axis. */
export const RECORDED_CORRECTION = `iif(json_valid(evidence), evidence -> 'axisCorrection', NULL)`;

export const toRecordedCorrection = (json: string | null): RecordedCorrection | null =>
  JSON.parse(json ?? 'null') as RecordedCorrection | null;
