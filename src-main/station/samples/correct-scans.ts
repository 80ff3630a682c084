import { groups } from 'd3-array';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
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
import type { Writer } from '../transactions/writer.ts';
import { startSample } from './start-sample.ts';

type Standing = Pick<ScanRow, 'sampleId' | 'replicate' | 'state'>;

const standingOf = ({ sampleId, replicate, state }: Standing): Standing => ({ sampleId, replicate, state });

function setStanding(
  db: Database,
  actor: string,
  scan: ScanRow,
  after: Standing,
  action: string,
  reason?: string,
): void {
  updateScan(db, scan.id, { ...after, placementId: null });
  appendAudit(db, actor, { action, subject: `scan ${scan.id}`, before: standingOf(scan), after, reason });
  // A simulated scan stays marked wherever it goes.
  if (getSample(db, scan.sampleId).simulated) updateSample(db, after.sampleId, { simulated: 1 });
  for (const sampleId of new Set([scan.sampleId, after.sampleId])) markChanged(db, sampleId);
}

function correct(
  db: Database,
  actor: string,
  scan: ScanRow,
  changes: Partial<Standing>,
  { action, reason }: Pick<ScanCorrection, 'action' | 'reason'>,
): void {
  pushCorrection(db, { scanId: scan.id, action, reason, ...standingOf(scan) });
  setStanding(db, actor, scan, { ...standingOf(scan), ...changes }, `scan.${action}`, reason);
}

export function moveScan(db: Database, actor: string, scan: ScanRow, to: Standing, reason: string): void {
  correct(db, actor, scan, to, { action: 'reassigned', reason });
}

function sampleToReceive(db: Database, actor: string, identity: Identity, scan: ScanRow): number {
  const { benchId } = getSample(db, scan.sampleId);
  const isOtherEndedRun = ({ id, controlId, closedBy }: SampleRow): boolean =>
    controlId !== null && closedBy !== null && id !== scan.sampleId;
  const candidates = candidateSamples(db, stationSettings(db), benchId, identity, scan.time).filter(
    (sample) => !isOtherEndedRun(sample),
  );
  if (candidates.length > 1) throw new Refusal(`${identity.patient} has several open samples. Name the sample too.`);
  return candidates.at(0)?.id ?? startSample(db, actor, benchId, identity, scan.time);
}

function isPlaceTaken(db: Database, sampleId: number, replicate: number | null, sequence: number | null): boolean {
  const isThere = (other: ScanRow): boolean => other.replicate === replicate && other.sequence === sequence;
  return replicate !== null && countedScans(db, sampleId).some(isThere);
}

/** A moved replicate keeps its number unless the other sample already has one of that number. */
function freeReplicate(db: Database, sampleId: number, scan: ScanRow): number | null {
  if (sampleId === scan.sampleId || !isPlaceTaken(db, sampleId, scan.replicate, scan.sequence)) return scan.replicate;
  return Math.max(...countedScans(db, sampleId).map(({ replicate }) => replicate ?? 0)) + 1;
}

export const scanHandlers = (db: Database, writer: Writer): Handlers<'scans.*'> => ({
  'scans.exclude': ({ ids, reason }, { actor }) =>
    writer.change(() => {
      const counted = [...new Set(ids)].map((id) => getScan(db, id)).filter(({ state }) => state === 'counted');
      for (const scan of counted) correct(db, actor, scan, { state: 'excluded' }, { action: 'excluded', reason });
      return counted.map(({ id }) => id);
    }),

  'scans.reassign': ({ ids, patient, sample, replicate, reason }, { actor }) =>
    writer.change(() => {
      const scans = [...new Set(ids)].map((id) => getScan(db, id));
      if (scans.some((scan) => scan.sampleId !== scans[0].sampleId)) {
        throw new Refusal('Reassign the scans of one sample at a time.');
      }
      const sampleId = sampleToReceive(db, actor, typedIdentity(db, patient, sample), scans[0]);
      // Picked on its own, a scan that was replaced is wanted back. Among those that count, it only goes along.
      const isWantedBack = scans.every(({ state }) => state === 'superseded');
      for (const series of groups(scans, (scan) => scan.replicate).map(([, members]) => members)) {
        const number = replicate ?? freeReplicate(db, sampleId, series[0]);
        for (const scan of series.toSorted((a, b) => b.id - a.id)) {
          const counts = isWantedBack && !isPlaceTaken(db, sampleId, number, scan.sequence);
          moveScan(db, actor, scan, { sampleId, replicate: number, state: counts ? 'counted' : scan.state }, reason);
        }
      }
    }),

  'scans.undo': ({ ids }, { actor }) =>
    writer.change(() => {
      for (const id of new Set(ids)) {
        const correction = lastCorrection(db, id);
        if (!correction) throw new Refusal('There is nothing to undo for this scan.');
        dropCorrection(db, correction.id);
        const scan = getScan(db, id);
        // A scan that has been repeated or overwritten since it was moved goes back, and still does not count.
        const state = scan.state === 'superseded' ? scan.state : correction.state;
        const before = { ...standingOf(correction), state };
        setStanding(db, actor, scan, before, 'scan.restored', `Undoes: ${correction.reason}`);
      }
    }),
});
