import { basename } from 'node:path/posix';
import { least } from 'd3-array';
import type { StationSettings } from '../../../src-shared/api/settings.ts';
import { withoutExtension } from '../../../src-shared/formats/path-pattern.ts';
import { isSimulated } from '../../../src-shared/simulator/marking.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { noteBackground, updatePlacement } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import type { StoredFolder } from '../../store/folders.ts';
import {
  holdsSamples,
  lastFiledFromPath,
  type Reading,
  type ReadingRow,
  readingsOfScan,
  updateReading,
} from '../../store/readings.ts';
import { markChanged, updateSample } from '../../store/samples.ts';
import { getScan, insertScan, scanOfEarlierMember, type ScanRow, updateScan } from '../../store/scans.ts';
import { startSample } from '../samples/start-sample.ts';
import { candidateSamples, gapMs } from './choose-sample.ts';
import type { Decision, NewScan, Wait } from './decision.ts';
import type { Finding } from './examine.ts';

export interface Filing {
  db: Database;
  settings: StationSettings;
  folder: StoredFolder;
  reading: Reading;
  found: Finding;
}

const NO_PROBLEM = { problem: null, cause: null, suggestions: null, sampleId: null, otherScanId: null };

/** Queues the samples that a conflict holds, as it begins or ends. */
export function markHeldSamplesChanged(
  db: Database,
  { problem, sampleId, otherScanId }: Pick<ReadingRow, 'problem' | 'sampleId' | 'otherScanId'>,
): void {
  if (!holdsSamples(db, { problem, sampleId })) return;
  if (sampleId !== null) markChanged(db, sampleId);
  if (otherScanId !== null) markChanged(db, getScan(db, otherScanId).sampleId);
}

export function carryOut(filing: Filing, decision: Decision): void {
  const { db, folder, reading } = filing;
  markHeldSamplesChanged(db, reading);
  switch (decision.outcome) {
    case 'wait':
      return putInInbox(filing, decision);
    case 'background':
      noteBackground(db, folder.benchId, reading.time);
      return settle(filing, 'file.background', { state: 'background', cause: decision.cause });
    case 'completion':
      updateReading(db, decision.replacesId, { state: 'replaced' });
      return linkCopy(filing, decision.scanId);
    case 'copy':
      return linkCopy(filing, decision.scanId);
    case 'new-scan':
      return fileNewScan(filing, decision);
  }
}

function settle({ db, reading }: Filing, action: string, changes: Partial<ReadingRow>): void {
  updateReading(db, reading.id, { ...NO_PROBLEM, ...changes });
  const after = { path: reading.path, sha256: reading.sha256, ...changes };
  appendAudit(db, STATION_ACTOR, { action, subject: `reading ${reading.id}`, after });
}

function putInInbox(filing: Filing, { problem, cause, suggestions, sampleId, otherScanId, claimant }: Wait): void {
  const { db, settings, folder, reading } = filing;
  const claimed =
    claimant &&
    (candidateSamples(db, settings, folder.benchId, claimant, reading.time).at(0)?.id ??
      startSample(db, STATION_ACTOR, folder.benchId, claimant, reading.time));
  const about = { problem, sampleId: claimed ?? sampleId ?? null, otherScanId: otherScanId ?? null };
  const offered = suggestions ?? (claimant ? [claimant.patient] : []);
  settle(filing, 'file.waiting', { state: 'waiting', cause, suggestions: JSON.stringify(offered), ...about });
  markHeldSamplesChanged(db, about);
}

function linkCopy(filing: Filing, scanId: number): void {
  const { db, settings, reading } = filing;
  settle(filing, 'file.linked', { state: 'filed', scanId });
  const scan = getScan(db, scanId);
  const [best] = readingsOfScan(db, scanId);
  const time = reading.acquiredAt ?? scan.time;
  // A rewritten file's first new spectrum superseded all that came after it, and this one turns out to be still there.
  const isBack =
    scan.state === 'superseded' &&
    scanOfEarlierMember(db, reading)?.sampleId === scan.sampleId &&
    lastFiledFromPath(db, reading).some((earlier) => earlier.scanId === scanId);
  if (isBack) restoreScan(db, scan);
  else if (best.id === scan.readingId && Math.abs(time - scan.time) < gapMs(settings)) return;
  updateScan(db, scanId, { readingId: best.id, time });
  markChanged(db, scan.sampleId);
}

function restoreScan(db: Database, { id, sampleId, replicate }: ScanRow): void {
  updateScan(db, id, { state: 'counted' });
  const after = { sampleId, replicate, state: 'counted' };
  appendAudit(db, STATION_ACTOR, { action: 'scan.restored', subject: `scan ${id}`, after });
}

function fileNewScan(filing: Filing, { sample, replicate, sequence, placement, byBenchAlone }: NewScan): void {
  const { db, settings, folder, reading, found } = filing;
  const { id: readingId, time } = reading;
  const sampleId = typeof sample === 'number' ? sample : startSample(db, STATION_ACTOR, folder.benchId, sample, time);
  supersedeOverwritten(filing, sampleId);
  const placementId = placement && byBenchAlone ? placement.id : null;
  const scanId = insertScan(db, { sampleId, readingId, replicate, sequence, time, placementId });
  settle(filing, 'file.filed', { state: 'filed', scanId });
  appendAudit(db, STATION_ACTOR, {
    action: 'scan.filed',
    subject: `scan ${scanId}`,
    after: { sampleId, replicate, sequence, placementId },
  });
  if (found.kind === 'spectrum' && isSimulated(found.title ?? '')) updateSample(db, sampleId, { simulated: 1 });
  markChanged(db, sampleId);
  if (placement) {
    const isStillOn = placement.endsAt > Date.now();
    const endsAt = isStillOn ? Date.now() + settings.benchTimeoutMinutes * 60_000 : placement.endsAt;
    updatePlacement(db, placement.id, { sampleId, endsAt });
  }
}

/** A known name with new content replaces the scan that was filed under that name, and not one that it only copied. */
function supersedeOverwritten({ db, reading }: Filing, sampleId: number): void {
  const stemOf = ({ path }: Reading): string => withoutExtension(basename(path)).toUpperCase();
  for (const { member, scanId } of lastFiledFromPath(db, reading)) {
    if (scanId === null || member < reading.member || getScan(db, scanId).sampleId !== sampleId) continue;
    const first = least(readingsOfScan(db, scanId), ({ id }) => id);
    if (first && stemOf(first) === stemOf(reading)) {
      supersedeScan(db, STATION_ACTOR, scanId, `${reading.path} was written again.`);
    }
  }
}

export function supersedeScan(db: Database, actor: string, id: number, reason: string): void {
  if (getScan(db, id).state !== 'counted') return;
  updateScan(db, id, { state: 'superseded' });
  appendAudit(db, actor, { action: 'scan.superseded', subject: `scan ${id}`, after: { state: 'superseded' }, reason });
}
