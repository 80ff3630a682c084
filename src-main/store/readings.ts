import type { ProblemKind } from '../../src-shared/api/inbox.ts';
import type { Edition } from '../../src-shared/formats/edition.ts';
import type { DeclaredUnit, Technique } from '../../src-shared/spectrum/spectrum.ts';
import type { Database } from './database.ts';
import type { FileRow } from './files.ts';
import { READINGS_WITH_KEYS } from './noise-keys.ts';

export type ReadingState = 'pending' | 'filed' | 'waiting' | 'background' | 'replaced' | 'dismissed';

export interface ReadingRow {
  id: number;
  fileId: number;
  member: number;
  state: ReadingState;
  unit: DeclaredUnit;
  technique: Technique | null;
  edition: Edition;
  /** When it was acquired or, where the file does not say, written. */
  time: number;
  acquiredAt: number | null;
  precision: number | null;
  scanId: number | null;
  problem: ProblemKind | null;
  cause: string | null;
  /** JSON. */
  suggestions: string | null;
  sampleId: number | null;
  otherScanId: number | null;
  /** JSON: what a person has decided about it. */
  directions: string;
}

/** One spectrum of one file, with that file. */
export type Reading = ReadingRow & Omit<FileRow, 'id'>;

const SELECT_READINGS = `SELECT readings.*, folderId, path, sha256, size, modifiedAt, seenAt, arrival, format,
  spectrumCount, grid, points FROM readings JOIN files ON files.id = fileId`;

const LIVE_STATES = `state IN ('filed', 'waiting')`;

export function insertPendingReading(
  db: Database,
  reading: Pick<ReadingRow, 'fileId' | 'member' | 'unit' | 'technique' | 'edition' | 'time'>,
): number {
  return db.insert('readings', { ...reading, state: 'pending' });
}

export function updateReading(db: Database, id: number, changes: Partial<Omit<ReadingRow, 'id'>>): void {
  db.update('readings', id, changes);
}

export function getReading(db: Database, id: number): Reading {
  return db.get(`${SELECT_READINGS} WHERE readings.id = ?`, id);
}

export function pendingReadings(db: Database, limit: number): Reading[] {
  return db.all(`${SELECT_READINGS} WHERE state = 'pending' ORDER BY readings.id LIMIT ?`, limit);
}

export function readingsOfFile(db: Database, fileId: number): Reading[] {
  return db.all(`${SELECT_READINGS} WHERE fileId = ? ORDER BY member`, fileId);
}

/** What was last filed from this path, before this file. Unfinished writes may lie between the two. */
export function lastFiledFromPath(db: Database, { folderId, path, fileId }: Reading): Reading[] {
  return db.all(
    `${SELECT_READINGS} WHERE state = 'filed' AND fileId = (SELECT files.id FROM files JOIN readings ON fileId = files.id
      WHERE folderId = ? AND path = ? AND files.id < ? AND +state = 'filed' ORDER BY files.id DESC LIMIT 1)`,
    folderId,
    path,
    fileId,
  );
}

/** The most precise first. */
export function readingsOfScan(db: Database, scanId: number): Reading[] {
  return db.all(`${SELECT_READINGS} WHERE scanId = ? AND state = 'filed' ORDER BY precision, readings.id`, scanId);
}

/** Every source of every scan that counts. */
export function readingsOfSample(db: Database, sampleId: number): Reading[] {
  const counted = `SELECT id FROM scans WHERE sampleId = ? AND state = 'counted'`;
  return db.all(`${SELECT_READINGS} WHERE state = 'filed' AND scanId IN (${counted})`, sampleId);
}

export function indexReading(db: Database, id: number, fingerprint: number[]): void {
  db.run('INSERT OR REPLACE INTO fingerprints VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', id, ...fingerprint);
}

/** Readings that may be the same acquisition: those whose fingerprint overlaps or that share a noise key, and those that this bench acquired at the same time. */
export function similarReadings(
  db: Database,
  fingerprint: number[],
  noiseKeys: number[],
  acquiredAt: number | null,
  benchId: number,
): Reading[] {
  const overlap = [0, 1, 2, 3, 4].map((axis) => `high${axis} >= ? AND low${axis} <= ?`).join(' AND ');
  return db.all(
    `${SELECT_READINGS} WHERE ${LIVE_STATES} AND readings.id IN (
      SELECT readingId FROM fingerprints WHERE ${overlap}
      UNION SELECT readingId FROM (${READINGS_WITH_KEYS})
      UNION SELECT readings.id FROM readings JOIN files ON files.id = fileId JOIN folders ON folders.id = folderId
        WHERE acquiredAt = ? AND benchId = ?)`,
    ...fingerprint,
    JSON.stringify(noiseKeys),
    acquiredAt,
    benchId,
  );
}

/** The best source of each scan of a patient's latest sample. */
export function latestReadingsOfPatient(db: Database, patientId: number): Reading[] {
  return db.all(
    `${SELECT_READINGS} WHERE ${LIVE_STATES} AND readings.id IN (SELECT readingId FROM scans
      WHERE sampleId = (SELECT max(id) FROM samples WHERE patientId = ?) ORDER BY id DESC LIMIT 40)`,
    patientId,
  );
}

export function countWaiting(db: Database): number {
  return db.count(`SELECT count(*) FROM readings WHERE state = 'waiting'`);
}

export function waitingReadings(db: Database, offset: number, limit: number): Reading[] {
  return db.all(
    `${SELECT_READINGS} WHERE state = 'waiting' ORDER BY time DESC, readings.id DESC LIMIT ? OFFSET ?`,
    limit,
    offset,
  );
}

/** Whether a spectrum of this bench from that stretch of time still waits for its sample. */
export function anyWaitingBetween(db: Database, benchId: number, from: number, to: number): boolean {
  const sql = `SELECT EXISTS (SELECT 1 FROM readings JOIN files ON files.id = fileId JOIN folders ON folders.id = folderId
    WHERE state = 'waiting' AND time BETWEEN ? AND ? AND benchId = ?
      AND problem IN ('unassigned', 'unknown-id', 'identity-conflict', 'repeat-or-new'))`;
  return db.count(sql, from, to, benchId) === 1;
}

export function awaitsRepeatOrNew(db: Database, sampleId: number): boolean {
  const sql = `SELECT count(*) FROM readings WHERE sampleId = ? AND state = 'waiting' AND problem = 'repeat-or-new'`;
  return db.count(sql, sampleId) > 0;
}

/** A reading's problem puts the samples that it is about in dispute. */
const DISPUTES = `(problem LIKE '%-conflict' OR (problem = 'possible-duplicate' AND readings.sampleId IS NOT NULL))`;

export function holdsSamples(db: Database, { problem, sampleId }: Pick<ReadingRow, 'problem' | 'sampleId'>): boolean {
  const sql = `SELECT ${DISPUTES} FROM (SELECT ? AS problem, ? AS sampleId) readings`;
  return problem !== null && db.count(sql, problem, sampleId) === 1;
}

/** A condition on the sample whose ID is `sampleId`. It stays true while the conflict is being decided again. */
export function heldCondition(sampleId: string): string {
  const conflict = `${DISPUTES} AND readings.state IN ('waiting', 'pending')`;
  return `(EXISTS (SELECT 1 FROM readings WHERE readings.sampleId = ${sampleId} AND ${conflict})
    OR EXISTS (SELECT 1 FROM scans JOIN readings ON otherScanId = scans.id
      WHERE scans.sampleId = ${sampleId} AND ${conflict}))`;
}

export function isHeld(db: Database, sampleId: number): boolean {
  return db.count(`SELECT ${heldCondition(':sampleId')}`, { sampleId }) === 1;
}

/** After a change of settings, whatever they may have kept waiting is decided again. */
export function retryWaiting(db: Database, problems: ProblemKind[], folderId: number | null = null): void {
  db.run(
    `UPDATE readings SET state = 'pending' WHERE state = 'waiting' AND problem IN (SELECT value FROM json_each(?))
      AND (SELECT folderId = ifnull(?, folderId) AND sha256 IS NOT NULL FROM files WHERE id = fileId)`,
    JSON.stringify(problems),
    folderId,
  );
}
