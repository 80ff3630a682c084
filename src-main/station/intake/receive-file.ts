import { EDITION } from '../../../src-shared/formats/edition.ts';
import type { Database } from '../../store/database.ts';
import { insertFile, isContinuationOf, keepBytes, latestFileAt } from '../../store/files.ts';
import { markSeen } from '../../store/folders.ts';
import { insertPendingReading, type Reading, readingsOfFile, updateReading } from '../../store/readings.ts';
import { afterConflictChanged } from './carry-out.ts';
import type { ExaminedFile } from './examine.ts';

/** Keeps a file's bytes and queues its spectra to be decided. Answers null for a file that is already there. */
export function receiveFile(db: Database, folderId: number, file: ExaminedFile): number | null {
  const { path, sha256, bytes, size, modifiedAt, seenAt, arrival, examination, expected } = file;
  if (arrival !== 'import') markSeen(db, folderId, file);
  const earlier = latestFileAt(db, folderId, path);
  if (earlier?.sha256 === sha256 && earlier.size === size) return null;

  if (sha256 !== null && bytes !== null) keepBytes(db, sha256, bytes);
  const { format, findings, extent } = examination;
  const stamp = { path, size, modifiedAt, seenAt, arrival };
  const fileId = insertFile(db, {
    folderId,
    sha256,
    ...stamp,
    format,
    spectrumCount: findings.length,
    grid: null,
    points: null,
    ...extent,
  });
  for (const member of findings.keys())
    insertPendingReading(db, { fileId, member, ...expected, edition: EDITION, time: modifiedAt });

  if (earlier) {
    const hasGrown = isContinuationOf(db, sha256, earlier.sha256);
    for (const reading of readingsOfFile(db, earlier.id)) if (isOvertaken(reading, hasGrown)) replace(db, reading);
  }
  return fileId;
}

/** A sound spectrum that was overwritten stays in the Inbox, since the new content is another scan. */
function isOvertaken({ state, problem }: Reading, hasGrown: boolean): boolean {
  if (state === 'pending') return hasGrown;
  return state === 'waiting' && (hasGrown || problem === 'incomplete' || problem === 'refused');
}

function replace(db: Database, reading: Reading): void {
  updateReading(db, reading.id, { state: 'replaced' });
  afterConflictChanged(db, reading);
}
