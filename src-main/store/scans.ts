import type { ScanState } from '../../src-shared/api/samples.ts';
import type { Database } from './database.ts';
import type { ReadingRow } from './readings.ts';

export interface ScanRow {
  id: number;
  sampleId: number;
  readingId: number;
  replicate: number | null;
  sequence: number | null;
  time: number;
  state: ScanState;
  placementId: number | null;
}

/** A person's change to a scan, with what the scan was before it. */
export interface ScanCorrection extends Pick<ScanRow, 'sampleId' | 'replicate' | 'state'> {
  id: number;
  scanId: number;
  action: 'excluded' | 'reassigned';
  reason: string;
}

export function getScan(db: Database, id: number): ScanRow {
  return db.get('SELECT * FROM scans WHERE id = ?', id);
}

export function scansOfSample(db: Database, sampleId: number): ScanRow[] {
  return db.all('SELECT * FROM scans WHERE sampleId = ? ORDER BY time, id', sampleId);
}

export function countedScans(db: Database, sampleId: number): ScanRow[] {
  return scansOfSample(db, sampleId).filter((scan) => scan.state === 'counted');
}

export function countScans(db: Database): number {
  return db.count('SELECT count(*) FROM scans');
}

export function insertScan(db: Database, scan: Omit<ScanRow, 'id' | 'state'>): number {
  return db.insert('scans', { ...scan, state: 'counted' });
}

export function updateScan(db: Database, id: number, changes: Partial<Omit<ScanRow, 'id'>>): void {
  db.update('scans', id, changes);
}

export function pushCorrection(db: Database, correction: Omit<ScanCorrection, 'id'>): void {
  db.insert('scanCorrections', correction);
}

export function lastCorrection(db: Database, scanId: number): ScanCorrection | undefined {
  return db.find('SELECT * FROM scanCorrections WHERE scanId = ? ORDER BY id DESC LIMIT 1', scanId);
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
