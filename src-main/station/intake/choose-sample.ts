import type { StationSettings } from '../../../src-shared/api/settings.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import type { Database } from '../../store/database.ts';
import { findPatient } from '../../store/patients.ts';
import { readingsOfSample } from '../../store/readings.ts';
import { type SampleRow, samplesOnBench } from '../../store/samples.ts';
import type { Identity } from './decision.ts';

export const gapMs = ({ gapHours }: StationSettings): number => gapHours * 3_600_000;

export const awaitsRepeat = ({ repeatReason, closedBy }: SampleRow): boolean =>
  repeatReason !== null && closedBy === null;

/** The samples, open or closed, that a scan of this time could belong to. None means a new visit; several, no answer. */
export function candidateSamples(
  db: Database,
  settings: StationSettings,
  benchId: number,
  identity: Identity,
  time: number,
  isFileTime = false,
): SampleRow[] {
  const patient = findPatient(db, identity.patient);
  const samples = patient ? samplesOnBench(db, patient.id, benchId) : [];
  if (identity.sample !== null) {
    const nameKey = identifierKey(identity.sample);
    return samples.filter((sample) => sample.nameKey === nameKey).slice(0, 1);
  }
  const gap = gapMs(settings);
  const spans = (sample: SampleRow): boolean =>
    time > sample.firstScanAt - gap && (time < sample.lastScanAt + gap || awaitsRepeat(sample));
  // A dated copy moves a sample to its true time, away from the undated files that were written along with it.
  const wasWrittenWith = ({ id }: SampleRow): boolean =>
    readingsOfSample(db, id).some((other) => other.acquiredAt === null && Math.abs(other.time - time) < gap);
  const near = samples.filter((sample) => spans(sample) || (isFileTime && wasWrittenWith(sample)));
  const open = near.filter((sample) => sample.closedBy === null);
  const closed = near.filter((sample) => sample.closedBy !== null);
  // A late export from the first of two specimens must not join the second.
  const during = closed.find(({ lastScanAt }) => time <= lastScanAt && open.every((next) => time < next.firstScanAt));
  if (during) return [during];
  return open.length > 0 ? open : closed.slice(0, 1);
}
