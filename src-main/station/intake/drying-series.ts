import type { NameParts } from '../../../src-shared/formats/path-pattern.ts';
import { isSameFilm } from '../../../src-shared/quality/same-film.ts';
import { anyWaitingBetween, awaitsRepeatOrNew, getReading } from '../../store/readings.ts';
import type { SampleRow } from '../../store/samples.ts';
import { countedScans, type ScanRow } from '../../store/scans.ts';
import { gapMs } from './choose-sample.ts';
import type { Case } from './decision.ts';

const LEAST_PATIENCE_MS = 10 * 60_000;

/** Its numbers put it in a series that the sample already has, in a place that is still free. */
export function fillsNumberedSeries(at: Case, sample: SampleRow, { replicate, scan }: NameParts): boolean {
  const { db, protocol, settings, reading } = at;
  if (protocol.drying.mode === 'none' || scan === null || awaitsRepeatOrNew(db, sample.id)) return false;
  if (Math.abs(reading.time - sample.lastScanAt) > gapMs(settings)) return false;
  const series = countedScans(db, sample.id).filter((other) => other.replicate === replicate);
  if (series.some((other) => other.sequence === scan)) return false;
  // With no replicate number, a later scan number may as well be a new deposit.
  return series.some(({ sequence }) => replicate !== null || (sequence !== null && sequence > scan));
}

/** The sample's last scan, if this one shows the same dry film soon after it, with nothing unexplained in between. */
export function lastScanOfSameFilm(at: Case, sample: SampleRow, names: NameParts): ScanRow | null {
  const { db, protocol, reading, found, recall } = at;
  const last = protocol.drying.mode === 'none' ? undefined : countedScans(db, sample.id).at(-1);
  if (!last || (names.replicate !== null && names.replicate !== last.replicate)) return null;
  if (names.scan !== null && last.sequence !== null && names.scan <= last.sequence) return null;
  const patience = Math.max(LEAST_PATIENCE_MS, 3000 * (protocol.secondsBetweenScans ?? 0));
  if (reading.time < last.time || reading.time > last.time + patience) return null;
  if (anyWaitingBetween(db, sample.benchId, last.time, reading.time)) return null;
  const [previous] = recall([getReading(db, last.readingId)]);
  return previous && isSameFilm(protocol, previous.acquisition.spectrum, found.acquisition.spectrum) ? last : null;
}
