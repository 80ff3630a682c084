import { groups } from 'd3-array';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getSample, markChanged, type SampleRow, updateSample } from '../../store/samples.ts';
import {
  countedScans,
  dropCorrection,
  getScan,
  lastCorrection,
  pushCorrection,
  type ScanCorrection,
  type ScanRow,
  updateScan,
} from '../../store/scans.ts';
import { stationSettings } from '../../store/settings.ts';
import type { Handlers } from '../calls/handler.ts';
import { candidateSamples } from '../intake/choose-sample.ts';
import type { Identity } from '../intake/decision.ts';
import { typedIdentity } from '../intake/names.ts';
import type { Station } from '../station.ts';
import { startSample } from './start-sample.ts';

type Standing = Pick<ScanRow, 'sampleId' | 'replicate' | 'state'>;

const standingOf = ({ sampleId, replicate, state }: Standing): Standing => ({ sampleId, replicate, state });

function setStanding(station: Station, scan: ScanRow, after: Standing, action: string, reason?: string): void {
  const { db } = station;
  updateScan(db, scan.id, { ...after, placementId: null });
  station.audit({ action, subject: `scan ${scan.id}`, before: standingOf(scan), after, reason });
  // A simulated scan stays marked wherever it goes.
  if (getSample(db, scan.sampleId).simulated) updateSample(db, after.sampleId, { simulated: 1 });
  for (const sampleId of new Set([scan.sampleId, after.sampleId])) markChanged(db, sampleId);
}

function correct(
  station: Station,
  scan: ScanRow,
  changes: Partial<Standing>,
  { action, reason }: Pick<ScanCorrection, 'action' | 'reason'>,
): void {
  pushCorrection(station.db, { scanId: scan.id, action, reason, ...standingOf(scan) });
  setStanding(station, scan, { ...standingOf(scan), ...changes }, `scan.${action}`, reason);
}

export function moveScan(station: Station, scan: ScanRow, to: Standing, reason: string): void {
  correct(station, scan, to, { action: 'reassigned', reason });
}

function sampleToReceive(station: Station, identity: Identity, scan: ScanRow): number {
  const { db } = station;
  const { benchId } = getSample(db, scan.sampleId);
  const isOtherEndedRun = ({ id, controlId, closedBy }: SampleRow): boolean =>
    controlId !== null && closedBy !== null && id !== scan.sampleId;
  const candidates = candidateSamples(db, stationSettings(db), benchId, identity, scan.time).filter(
    (sample) => !isOtherEndedRun(sample),
  );
  if (candidates.length > 1) throw new Refusal(`${identity.patient} has several open samples. Name the sample too.`);
  return candidates.at(0)?.id ?? startSample(db, station.actor, benchId, identity, scan.time);
}

function isPlaceTaken({ db }: Station, sampleId: number, replicate: number | null, sequence: number | null): boolean {
  const isThere = (other: ScanRow): boolean => other.replicate === replicate && other.sequence === sequence;
  return replicate !== null && countedScans(db, sampleId).some(isThere);
}

/** A moved replicate keeps its number unless the other sample already has one of that number. */
function freeReplicate(station: Station, sampleId: number, scan: ScanRow): number | null {
  if (sampleId === scan.sampleId || !isPlaceTaken(station, sampleId, scan.replicate, scan.sequence))
    return scan.replicate;
  return Math.max(...countedScans(station.db, sampleId).map(({ replicate }) => replicate ?? 0)) + 1;
}

export const scanHandlers = {
  'scans.exclude': (station, { ids, reason }) =>
    station.change(() => {
      const counted = [...new Set(ids)].map((id) => getScan(station.db, id)).filter(({ state }) => state === 'counted');
      for (const scan of counted) correct(station, scan, { state: 'excluded' }, { action: 'excluded', reason });
      return counted.map(({ id }) => id);
    }),

  'scans.reassign': (station, { ids, patient, sample, replicate, reason }) =>
    station.change(() => {
      const scans = [...new Set(ids)].map((id) => getScan(station.db, id));
      if (scans.some((scan) => scan.sampleId !== scans[0].sampleId)) {
        throw new Refusal('Reassign the scans of one sample at a time.');
      }
      const sampleId = sampleToReceive(station, typedIdentity(station.db, patient, sample), scans[0]);
      // Picked on its own, a scan that was replaced is wanted back. Among those that count, it only goes along.
      const isWantedBack = scans.every(({ state }) => state === 'superseded');
      for (const series of groups(scans, (scan) => scan.replicate).map(([, members]) => members)) {
        const number = replicate ?? freeReplicate(station, sampleId, series[0]);
        for (const scan of series.toSorted((a, b) => b.id - a.id)) {
          const counts = isWantedBack && !isPlaceTaken(station, sampleId, number, scan.sequence);
          moveScan(station, scan, { sampleId, replicate: number, state: counts ? 'counted' : scan.state }, reason);
        }
      }
    }),

  'scans.undo': (station, { ids }) =>
    station.change(() => {
      for (const id of new Set(ids)) {
        const correction = lastCorrection(station.db, id);
        if (!correction) throw new Refusal('There is nothing to undo for this scan.');
        dropCorrection(station.db, correction.id);
        const scan = getScan(station.db, id);
        // A scan that has been repeated or overwritten since it was moved goes back, and still does not count.
        const state = scan.state === 'superseded' ? scan.state : correction.state;
        const before = { ...standingOf(correction), state };
        setStanding(station, scan, before, 'scan.restored', `Undoes: ${correction.reason}`);
      }
    }),
} satisfies Partial<Handlers>;
