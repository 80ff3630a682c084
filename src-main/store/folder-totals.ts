import type { ProblemKind } from '../../src-shared/api/inbox.ts';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import type { Database } from './database.ts';
import { selectSummaries } from './sample-summaries.ts';

const OF_FOLDER = 'FROM files JOIN readings ON fileId = files.id WHERE folderId = ?';

/** Readings that are another copy of a scan that was already there. */
export function countCopies(db: Database, folderId: number): number {
  const isLater = `EXISTS (SELECT 1 FROM readings first WHERE first.scanId = readings.scanId
    AND first.state = 'filed' AND first.id < readings.id)`;
  return db.count(`SELECT count(*) ${OF_FOLDER} AND state = 'filed' AND ${isLater}`, folderId);
}

export interface Unfiled {
  path: string;
  /** Null for a background. */
  problem: ProblemKind | null;
  cause: string;
  sampleId: number | null;
}

export function unfiledOfFolder(db: Database, folderId: number): Unfiled[] {
  const sql = `SELECT path, problem, cause, sampleId ${OF_FOLDER} AND state IN ('waiting', 'background')
    AND readings.id NOT IN (SELECT readingId FROM instrumentChecks) ORDER BY readings.id`;
  return db.all(sql, folderId);
}

/** The listed samples that a folder's files belong to, or that a conflict over one of them holds. */
export function summariesOfFolder(db: Database, folderId: number): SampleSummary[] {
  const clauses = `WHERE isListed AND samples.id IN (
      SELECT sampleId FROM measurements WHERE id IN (
        SELECT measurementId FROM scans WHERE id IN (SELECT ifnull(scanId, otherScanId) ${OF_FOLDER}))
      UNION SELECT sampleId ${OF_FOLDER}) ORDER BY samples.id`;
  return selectSummaries(db, clauses, folderId, folderId);
}
