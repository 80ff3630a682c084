import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

/**
 * `sha256` is null for a file too large to keep. `grid` and `points` are for a format that cannot show that it is whole:
 * where its axis starts and how it steps, and how far it got.
 */
export type FileRow = Tables['files'];

/** Only a `live` file was seen to appear while Amide was watching. */
export type Arrival = FileRow['arrival'];

export function keepBytes(db: Database, sha256: string, bytes: Uint8Array): void {
  db.run('INSERT OR IGNORE INTO blobs (sha256, bytes) VALUES (?, ?)', sha256, bytes);
}

export function getBytes(db: Database, sha256: string): Uint8Array {
  return db.get<{ bytes: Uint8Array }>('SELECT bytes FROM blobs WHERE sha256 = ?', sha256).bytes;
}

export function insertFile(db: Database, file: Omit<FileRow, 'id'>): number {
  return db.insert('files', file);
}

export function updateFile(
  db: Database,
  id: number,
  found: Pick<FileRow, 'format' | 'spectrumCount' | 'grid' | 'points'>,
): void {
  db.update('files', id, found);
}

export function latestFileAt(db: Database, folderId: number, path: string): FileRow | undefined {
  return db.select('files', 'WHERE folderId = ? AND path = ? ORDER BY id DESC LIMIT 1', folderId, path).at(0);
}

/** Whether one file is the other with more bytes after it. */
export function isContinuationOf(db: Database, longer: string | null, shorter: string | null): boolean {
  const sql = `SELECT count(*) FROM blobs whole, blobs part WHERE whole.sha256 = ? AND part.sha256 = ?
    AND length(whole.bytes) > length(part.bytes) AND substr(whole.bytes, 1, length(part.bytes)) = part.bytes`;
  return db.count(sql, longer, shorter) > 0;
}

/** The number of points that most of the folder's latest files on this grid have; of equally common ones, the largest. */
export function usualPoints(db: Database, folderId: number, grid: string): number | undefined {
  const sql = `SELECT points FROM (SELECT grid, points FROM files WHERE folderId = ? ORDER BY id DESC LIMIT 40)
    WHERE grid = ? GROUP BY points ORDER BY count(*) DESC, points DESC LIMIT 1`;
  return db.column<number>(sql, folderId, grid)[0];
}
