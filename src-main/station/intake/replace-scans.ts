import { basename } from 'node:path/posix';
import { least } from 'd3-array';
import { withoutExtension } from '../../../src-shared/formats/path-pattern.ts';
import { dropOf } from '../../../src-shared/lifecycle/replicates.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getReading, lastFiledFromPath, type Reading, readingsOfScan } from '../../store/readings.ts';
import { getScan, type ScanRow, scansOfMeasurement, updateScan } from '../../store/scans.ts';

type Place = Pick<ScanRow, 'measurementId' | 'replicate' | 'sequence'>;

/** Call `afterScansChanged` afterwards. */
export function supersedeScans(
  db: Database,
  actor: string,
  scans: ScanRow[],
  replacedById: number | null,
  reason: string,
): void {
  for (const { id } of scans.filter(({ state }) => state !== 'superseded')) {
    const after = { state: 'superseded', replacedById } as const;
    updateScan(db, id, after);
    appendAudit(db, actor, { action: 'scan.superseded', subject: `scan ${id}`, after, reason });
  }
}

/** A known name with new content replaces the scan that was filed under that name, and not one that it only copied. */
function overwrittenBy(db: Database, reading: Reading, measurementId: number): ScanRow[] {
  const stemOf = ({ path }: Reading): string => withoutExtension(basename(path)).toUpperCase();
  return lastFiledFromPath(db, reading).flatMap(({ member, scanId }) => {
    if (scanId === null || member < reading.member) return [];
    const [scan, first] = [getScan(db, scanId), least(readingsOfScan(db, scanId), ({ id }) => id)];
    const isOwn = scan.measurementId === measurementId && first && stemOf(first) === stemOf(reading);
    return isOwn && scan.state === 'counted' ? [scan] : [];
  });
}

/** The scans whose place a new one takes, and whether it counts itself. */
export function effectOfNewScan(
  db: Database,
  protocol: Protocol,
  reading: Reading,
  { measurementId, replicate, sequence }: Place,
): { replaced: ScanRow[]; counts: boolean } {
  if (protocol.drying.mode !== 'none' && replicate !== null && sequence !== null) {
    const namesakes = scansOfMeasurement(db, measurementId).filter((scan) => scan.replicate === replicate);
    const [givenUp, present] = [true, false].map((wanted) =>
      namesakes.filter(({ state }) => (state === 'superseded') === wanted),
    );
    const timeIsAcquisition =
      reading.acquiredAt !== null && present.every(({ readingId }) => getReading(db, readingId).acquiredAt !== null);
    const drop = dropOf({ replicate, sequence, time: reading.time, timeIsAcquisition }, present, givenUp);
    if (drop !== 'same') return { replaced: drop === 'new' ? namesakes : [], counts: drop === 'new' };
    // The spectra of one file share its numbers.
    const inItsPlace = reading.spectrumCount > 1 ? [] : present.filter((scan) => scan.sequence === sequence);
    if (inItsPlace.length > 0) return { replaced: inItsPlace, counts: true };
  }
  return { replaced: overwrittenBy(db, reading, measurementId), counts: true };
}
