import { EDITION } from '../../../src-shared/formats/edition.ts';
import type { Database } from '../../store/database.ts';
import { updateFile } from '../../store/files.ts';
import { insertPendingReading, type Reading, readingsOfFile, updateReading } from '../../store/readings.ts';
import { afterConflictChanged } from './carry-out.ts';
import type { Examination } from './examine.ts';

/** No result rests on a file none of whose spectra was ever filed, so it need not keep an earlier edition of the readers. */
export function isDueForNewReaders(db: Database, { edition, fileId }: Reading): boolean {
  return edition !== EDITION && readingsOfFile(db, fileId).every(({ scanId }) => scanId === null);
}

/** Makes a file's readings those of `examination`, by the present edition, and queues them to be decided. */
export function readAfresh(db: Database, reading: Reading, { format, findings, extent }: Examination): void {
  const { fileId, unit, technique, modifiedAt } = reading;
  const earlier = readingsOfFile(db, fileId);
  const isAlike = earlier.length === findings.length;
  // What a person said of one spectrum cannot be carried over to a file that is now divided otherwise.
  const shared = earlier.every(({ directions }) => directions === reading.directions) ? reading.directions : '{}';
  updateFile(db, fileId, { format, spectrumCount: findings.length, grid: null, points: null, ...extent });
  for (const one of earlier) {
    const state = isAlike && one.state === 'dismissed' ? one.state : 'pending';
    const kept = { state, edition: EDITION, directions: isAlike ? one.directions : shared } as const;
    updateReading(db, one.id, one.member < findings.length ? kept : { state: 'replaced' });
    afterConflictChanged(db, one);
  }
  for (let member = earlier.length; member < findings.length; member++) {
    const id = insertPendingReading(db, { fileId, member, unit, technique, edition: EDITION, time: modifiedAt });
    updateReading(db, id, { directions: shared });
  }
}
