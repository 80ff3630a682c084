import { basename } from 'node:path/posix';
import { least } from 'd3-array';
import { withoutExtension } from '../../../src-shared/formats/path-pattern.ts';
import { sortOutDrops } from '../../../src-shared/lifecycle/drops.ts';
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

interface Effect {
  /** The scans whose place it takes, and whether it counts itself. */
  replaced: ScanRow[];
  counts: boolean;
  mayBeNewDrop: boolean;
}

function effectOnSeries(db: Database, reading: Reading, place: Place, sequence: number): Effect {
  const namesakes = scansOfMeasurement(db, place.measurementId).filter(
    ({ replicate }) => replicate === place.replicate,
  );
  const present = namesakes.filter(({ state }) => state !== 'superseded');
  const arriving = { sequence, time: reading.time, row: null as ScanRow | null };
  const series = present.map((row) => ({ sequence: row.sequence ?? 0, time: row.time, row }));
  const { givenUp, isInDoubt } = sortOutDrops(arriving, series, {
    timeIsAcquisition:
      reading.acquiredAt !== null && present.every(({ readingId }) => getReading(db, readingId).acquiredAt !== null),
    hasRestarted: present.length < namesakes.length,
  });
  const counts = !givenUp.includes(arriving);
  // The spectra of one file share its numbers.
  const takesPlace = counts && reading.spectrumCount === 1;
  const replaced = series.filter((scan) => givenUp.includes(scan) || (takesPlace && scan.sequence === sequence));
  return { replaced: replaced.map(({ row }) => row), counts, mayBeNewDrop: isInDoubt };
}

export function effectOfNewScan(db: Database, protocol: Protocol, reading: Reading, place: Place): Effect {
  const { measurementId, replicate, sequence } = place;
  const effect =
    protocol.drying.mode !== 'none' && replicate !== null && sequence !== null
      ? effectOnSeries(db, reading, place, sequence)
      : { replaced: [], counts: true, mayBeNewDrop: false };
  const isSettled = effect.replaced.length > 0 || !effect.counts;
  return isSettled ? effect : { ...effect, replaced: overwrittenBy(db, reading, measurementId) };
}
