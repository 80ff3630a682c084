import type { Database, NewRow } from './database.ts';
import type { ReadingRow } from './readings.ts';
import type { Tables } from './tables.ts';

export type ScanRow = Tables['scans'];

/** A person's change to a scan, with what the scan was before it. */
export type ScanCorrection = Tables['scanCorrections'];

export function getScan(db: Database, id: number): ScanRow {
  return db.row('scans', id);
}

export function sampleOfScan(db: Database, id: number): number {
  return db.row('measurements', getScan(db, id).measurementId).sampleId;
}

export function scansOfMeasurement(db: Database, measurementId: number): ScanRow[] {
  return db.select('scans', 'WHERE measurementId = ? ORDER BY time, id', measurementId);
}

export function countedScans(db: Database, measurementId: number): ScanRow[] {
  return scansOfMeasurement(db, measurementId).filter((scan) => scan.state === 'counted');
}

export function countScans(db: Database): number {
  return db.count('SELECT count(*) FROM scans');
}

export function insertScan(db: Database, scan: NewRow<'scans'>): number {
  return db.insert('scans', scan);
}

export function updateScan(db: Database, id: number, changes: Partial<Omit<ScanRow, 'id'>>): void {
  db.update('scans', id, changes);
}

export function pushCorrection(db: Database, correction: Omit<ScanCorrection, 'id'>): void {
  db.insert('scanCorrections', correction);
}

export function lastCorrection(db: Database, scanId: number): ScanCorrection | undefined {
  return db.select('scanCorrections', 'WHERE scanId = ? ORDER BY id DESC LIMIT 1', scanId).at(0);
}

export function newCorrectionGroup(db: Database): number {
  return db.count('SELECT ifnull(max(groupId), 0) + 1 FROM scanCorrections WHERE groupId IS NOT NULL');
}

export function correctionsInGroup(db: Database, groupId: number): ScanCorrection[] {
  return db.select('scanCorrections', 'WHERE groupId = ? ORDER BY id', groupId);
}

/** The audit trail keeps both the correction and its undoing. */
export function dropCorrection(db: Database, id: number): void {
  db.run('DELETE FROM scanCorrections WHERE id = ?', id);
}

export function scanOfEarlierMember(
  db: Database,
  { fileId, member }: Pick<ReadingRow, 'fileId' | 'member'>,
): ScanRow | undefined {
  return db.find(
    `SELECT scans.* FROM readings JOIN scans ON scans.id = scanId WHERE fileId = ? AND member < ?
      ORDER BY member DESC LIMIT 1`,
    fileId,
    member,
  );
}
