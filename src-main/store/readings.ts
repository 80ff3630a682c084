import type { ProblemKind } from '../../src-shared/api/inbox.ts';
import type { Identity } from '../../src-shared/api/samples.ts';
import type { Database } from './database.ts';
import type { FileRow } from './files.ts';
import { READINGS_WITH_KEYS } from './noise-keys.ts';
import type { Tables } from './tables.ts';

/**
 * `time` is when it was acquired or, where the file does not say, written. `suggestions` and `directions` are JSON; the
 * latter holds what a person has decided about it.
 */
export type ReadingRow = Tables['readings'];

/** One spectrum of one file, with that file. */
export type Reading = ReadingRow & Omit<FileRow, 'id'>;

const SELECT_READINGS = `SELECT readings.*, folderId, path, sha256, size, modifiedAt, seenAt, arrival, format,
  spectrumCount, grid, points FROM readings JOIN files ON files.id = fileId`;

const LIVE_STATES = `state IN ('filed', 'waiting')`;

export const suggestionsOf = ({ suggestions }: ReadingRow): Identity[] => JSON.parse(suggestions ?? '[]') as Identity[];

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
export function readingsOfMeasurement(db: Database, measurementId: number): Reading[] {
  const counted = `SELECT id FROM scans WHERE measurementId = ? AND state = 'counted'`;
  return db.all(`${SELECT_READINGS} WHERE state = 'filed' AND scanId IN (${counted})`, measurementId);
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
      UNION ALL SELECT readingId FROM (${READINGS_WITH_KEYS})
      UNION ALL SELECT readings.id FROM readings JOIN files ON files.id = fileId JOIN folders ON folders.id = folderId
        WHERE acquiredAt = ? AND benchId = ?)`,
    ...fingerprint,
    JSON.stringify(noiseKeys),
    acquiredAt,
    benchId,
  );
}

/** The best source of each scan of a patient's latest measurement. */
export function latestReadingsOfPatient(db: Database, patientId: number): Reading[] {
  return db.all(
    `${SELECT_READINGS} WHERE ${LIVE_STATES} AND readings.id IN (SELECT readingId FROM scans
      WHERE measurementId = (SELECT max(measurements.id) FROM samples JOIN measurements ON sampleId = samples.id
        WHERE patientId = ? AND scanCount > 0) ORDER BY id DESC LIMIT 40)`,
    patientId,
  );
}

type InboxState = 'waiting' | 'dismissed';

// The state is written into the SQL, since only then does SQLite see that a partial index will do.
export function countInInbox(db: Database, state: InboxState): number {
  return db.count(`SELECT count(*) FROM readings WHERE state = '${state}'`);
}

export function readingsInInbox(db: Database, state: InboxState, offset: number, limit: number): Reading[] {
  return db.all(
    `${SELECT_READINGS} WHERE state = '${state}' ORDER BY time DESC, readings.id DESC LIMIT ? OFFSET ?`,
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

/** The files of which it is not known whether they belong to this measurement. */
export function askingRepeatOrNew(db: Database, { id, sampleId }: { id: number; sampleId: number }): Reading[] {
  const asks = `readings.sampleId = ? AND measurementId = ? AND +state = 'waiting'`;
  return db.all(`${SELECT_READINGS} WHERE ${asks}`, sampleId, id);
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
    OR EXISTS (SELECT 1 FROM measurements own JOIN scans ON scans.measurementId = own.id
      JOIN readings ON otherScanId = scans.id WHERE own.sampleId = ${sampleId} AND ${conflict}))`;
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

/** Likewise for those that wait for an ID and mention one of these. Each try is audited, so the others are left alone. */
export function retryWaitingFor(db: Database, ids: string[]): void {
  db.run(
    `UPDATE readings SET state = 'pending' WHERE state = 'waiting' AND problem IN ('unknown-id', 'unassigned')
      AND EXISTS (SELECT 1 FROM files, json_each(?) named WHERE files.id = fileId AND sha256 IS NOT NULL
        AND instr(upper(files.path || ifnull(suggestions, '')), upper(named.value)))`,
    JSON.stringify([...new Set(ids)].filter(Boolean)),
  );
}
