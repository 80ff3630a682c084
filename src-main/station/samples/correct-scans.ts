import { groups } from 'd3-array';
import { Refusal } from '../../../src-shared/refusal.ts';
import { getSample, markChanged, updateSample } from '../../store/samples.ts';
import {
  dropCorrection,
  getScan,
  lastCorrection,
  pushCorrection,
  type ScanCorrection,
  type ScanRow,
  scansOfSample,
  updateScan,
} from '../../store/scans.ts';
import { stationSettings } from '../../store/settings.ts';
import type { Handlers } from '../handler.ts';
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

export function moveScan(
  station: Station,
  scan: ScanRow,
  sampleId: number,
  replicate: number | null,
  reason: string,
): void {
  correct(station, scan, { sampleId, replicate, state: 'counted' }, { action: 'reassigned', reason });
}

function sampleToReceive(station: Station, identity: Identity, scan: ScanRow): number {
  const { db } = station;
  const { benchId } = getSample(db, scan.sampleId);
  const candidates = candidateSamples(db, stationSettings(db), benchId, identity, scan.time);
  if (candidates.length > 1) throw new Refusal(`${identity.patient} has several open samples. Name the sample too.`);
  return candidates.at(0)?.id ?? startSample(db, station.actor, benchId, identity, scan.time);
}

/** A moved replicate keeps its number unless the other sample already has one of that number. */
function freeReplicate({ db }: Station, sampleId: number, scan: ScanRow): number | null {
  if (scan.replicate === null || sampleId === scan.sampleId) return scan.replicate;
  const others = scansOfSample(db, sampleId).filter(({ state }) => state === 'counted');
  const isTaken = others.some(({ replicate, sequence }) => replicate === scan.replicate && sequence === scan.sequence);
  return isTaken ? Math.max(...others.map(({ replicate }) => replicate ?? 0)) + 1 : scan.replicate;
}

export const scanHandlers = {
  'scans.exclude': (station, { ids, reason }) =>
    station.change(() => {
      for (const id of ids) {
        const scan = getScan(station.db, id);
        if (scan.state === 'counted') correct(station, scan, { state: 'excluded' }, { action: 'excluded', reason });
      }
    }),

  'scans.reassign': (station, { ids, patient, sample, replicate, reason }) =>
    station.change(() => {
      const scans = [...new Set(ids)].map((id) => getScan(station.db, id));
      if (scans.some((scan) => scan.sampleId !== scans[0].sampleId)) {
        throw new Refusal('Reassign the scans of one sample at a time.');
      }
      const sampleId = sampleToReceive(station, typedIdentity(station.db, patient, sample), scans[0]);
      for (const series of groups(scans, (scan) => scan.replicate).map(([, members]) => members)) {
        const number = replicate ?? freeReplicate(station, sampleId, series[0]);
        for (const scan of series) moveScan(station, scan, sampleId, number, reason);
      }
    }),

  'scans.undo': (station, { ids }) =>
    station.change(() => {
      for (const id of new Set(ids)) {
        const correction = lastCorrection(station.db, id);
        if (!correction) throw new Refusal('There is nothing to undo for this scan.');
        dropCorrection(station.db, correction.id);
        setStanding(
          station,
          getScan(station.db, id),
          standingOf(correction),
          'scan.restored',
          `Undoes: ${correction.reason}`,
        );
      }
    }),
} satisfies Partial<Handlers>;
