import { min } from 'd3-array';
import { isSamePlace } from '../../../src-shared/lifecycle/replicates.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement } from '../../store/measurements.ts';
import { countedScans, type ScanRow } from '../../store/scans.ts';
import type { ScanChange } from './scan-changes.ts';

/** The scans that count in this one's place: its successor or, in a drying series, the drop from there on. */
function successorsOf(scan: ScanRow, counted: ScanRow[], dries: boolean): ScanRow[] {
  const rivals = counted.filter((other) => other.id === scan.replacedById || isSamePlace(other, scan));
  if (!dries || scan.replicate === null) return rivals;
  const from = min(rivals, ({ id }) => id) ?? scan.id;
  return counted.filter(({ id, replicate }) => replicate === scan.replicate && id >= from);
}

/** Superseded scans count again, and whatever took their place is excluded. */
export function countAgain(db: Database, scans: ScanRow[]): ScanChange[] {
  const { id, benchId, protocolId } = getMeasurement(db, scans[0].measurementId);
  if (scans.some(({ state, measurementId }) => state !== 'superseded' || measurementId !== id)) {
    throw new Refusal('Choose only superseded scans, of one measurement.');
  }
  const dries = getProtocol(db, protocolId ?? getBench(db, benchId).protocolId).drying.mode !== 'none';
  if (scans.some((scan) => successorsOf(scan, scans, false).some((other) => other !== scan))) {
    throw new Refusal('One of these took the place of another. Choose the one, or the one drop, that should count.');
  }
  const counted = countedScans(db, id);
  const displaced = new Set(scans.flatMap((scan) => successorsOf(scan, counted, dries)));
  return [
    ...[...displaced].map((scan): ScanChange => ({ scan, to: { state: 'excluded' } })),
    ...scans.map((scan): ScanChange => ({ scan, to: { state: 'counted' } })),
  ];
}
