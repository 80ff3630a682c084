import { groups } from 'd3-array';
import { isSamePlace } from '../../../src-shared/lifecycle/replicates.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getFolder } from '../../store/folders.ts';
import type { Measurement } from '../../store/measurements.ts';
import type { Reading } from '../../store/readings.ts';
import { countedScans, type ScanRow, scansOfMeasurement } from '../../store/scans.ts';
import { hasRoom } from '../corrections/scan-changes.ts';
import { directionsOf } from './file-reading.ts';
import { partsOfPath } from './names.ts';

export function numbersOf(db: Database, reading: Reading): Pick<ScanRow, 'replicate' | 'sequence'> {
  const { replicate, scan } = partsOfPath(getFolder(db, reading.folderId).pattern, reading.path);
  return { replicate: directionsOf(reading).replicate ?? replicate, sequence: scan };
}

/** The scans of the measurement that a "repeat or new?" asks about, which have this file's replicate number. */
export function namesakesOf(db: Database, reading: Reading): ScanRow[] {
  if (reading.measurementId === null) return [];
  const { replicate } = numbersOf(db, reading);
  return scansOfMeasurement(db, reading.measurementId).filter(
    (scan) => replicate !== null && scan.replicate === replicate,
  );
}

/** Whether these files would only fill what the measurement lacks, as `hasRoom` says of scans. */
export function hasRoomForFiles(db: Database, { id, benchId, protocolId }: Measurement, readings: Reading[]): boolean {
  const present = countedScans(db, id);
  const { drying, scansPerReplicate } = getProtocol(db, protocolId ?? getBench(db, benchId).protocolId);
  const files = readings.map((reading) => ({ id: reading.id, measurementId: null, ...numbersOf(db, reading) }));
  // Only their spectra can tell unnumbered drops apart, so a series is taken for one.
  const perDeposit = drying.mode === 'none' ? scansPerReplicate : Infinity;
  const arriving = groups(files, ({ replicate }) => replicate).flatMap(([replicate, own]) =>
    replicate === null ? own.filter((_, i) => i % perDeposit === 0) : own,
  );
  return (
    !arriving.some((file) => present.some((scan) => isSamePlace(scan, file))) && hasRoom(db, id, present, arriving)
  );
}
