import type { InboxFix, ProblemKind } from '../../../src-shared/api/inbox.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getFolder } from '../../store/folders.ts';
import { getPatient } from '../../store/patients.ts';
import { getReading, type Reading, updateReading } from '../../store/readings.ts';
import { getSample, markChanged, samplesOnBench, updateSample } from '../../store/samples.ts';
import { countedScans, getScan, type ScanRow } from '../../store/scans.ts';
import { MEASURED_AFRESH, requireRepeatable } from '../samples/close-sample.ts';
import { moveScan } from '../samples/correct-scans.ts';
import { startSample } from '../samples/start-sample.ts';
import { markHeldSamplesChanged, supersedeScan } from './carry-out.ts';
import type { Directions } from './decision.ts';
import { directionsOf } from './file-reading.ts';
import { partsOfPath, typedIdentity } from './names.ts';

const ANSWERS: Partial<Record<InboxFix['action'], ProblemKind[]>> = {
  assign: ['unassigned', 'unknown-id', 'identity-conflict', 'repeat-or-new'],
  repeat: ['repeat-or-new'],
  'new-specimen': ['repeat-or-new'],
  'keep-first': ['duplicate-conflict'],
  'move-scan': ['duplicate-conflict'],
  'same-scan': ['possible-duplicate'],
  'separate-scan': ['possible-duplicate'],
  'read-as': ['unit'],
};

/** Records a person's answer on each reading, and queues it to be decided again. */
export function applyFix(db: Database, actor: string, readings: Reading[], fix: InboxFix): void {
  for (const reading of readings.filter(({ state }) => state === 'waiting')) {
    if (reading.problem !== null && ANSWERS[fix.action]?.includes(reading.problem) === false) {
      throw new Refusal(`That does not answer why ${reading.path} waits: ${reading.cause}`);
    }
    appendAudit(db, actor, {
      action: `inbox.${fix.action}`,
      subject: `reading ${reading.id}`,
      before: { path: reading.path, cause: reading.cause },
      after: fix,
      reason: fix.action === 'dismiss' ? fix.reason : undefined,
    });
    const directions = directionsFor(db, actor, reading, fix);
    if (directions) {
      updateReading(db, reading.id, {
        state: 'pending',
        directions: JSON.stringify({ ...directionsOf(reading), ...directions }),
      });
    } else {
      updateReading(db, reading.id, { state: 'dismissed' });
      markHeldSamplesChanged(db, reading);
    }
  }
}

/** Null sets the reading aside. */
function directionsFor(db: Database, actor: string, reading: Reading, fix: InboxFix): Directions | null {
  switch (fix.action) {
    case 'dismiss':
    case 'keep-first':
      return null;
    case 'retry':
      return { whole: true };
    case 'read-as':
      return { unit: fix.unit };
    case 'assign':
      return { identity: typedIdentity(db, fix.patient, fix.sample), replicate: fix.replicate };
    case 'same-scan':
      return { sameAsScanId: reading.otherScanId ?? undefined };
    case 'separate-scan':
      return { separate: true };
    case 'repeat':
      return joinAsRepeat(db, actor, reading);
    case 'new-specimen':
      return joinNewSpecimen(db, actor, reading);
    case 'move-scan':
      return takeScanOver(db, actor, reading);
  }
}

function intoSample(db: Database, sampleId: number): Directions {
  const { patientId, name } = getSample(db, sampleId);
  return { sampleId, identity: { patient: getPatient(db, patientId).patient, sample: name } };
}

/** A repeat of a numbered replicate takes its place; any other is one more replicate. */
function joinAsRepeat(db: Database, actor: string, reading: Reading): Directions {
  const { id } = getSample(db, reading.sampleId ?? 0);
  requireRepeatable(db, id);
  const replicate =
    directionsOf(reading).replicate ?? partsOfPath(getFolder(db, reading.folderId).pattern, reading.path).replicate;
  const isRepeat = ({ readingId }: ScanRow): boolean => directionsOf(getReading(db, readingId)).sampleId === id;
  for (const scan of replicate === null ? [] : countedScans(db, id)) {
    if (scan.replicate === replicate && !(isRepeat(scan) && scan.sequence !== null)) {
      supersedeScan(db, actor, scan.id, `${reading.path} repeats it.`);
    }
  }
  updateSample(db, id, countedScans(db, id).every(isRepeat) ? MEASURED_AFRESH : { closedBy: null });
  markChanged(db, id);
  return intoSample(db, id);
}

/** The files that follow one closed sample make one new specimen, whether they are answered together or one by one. */
function joinNewSpecimen(db: Database, actor: string, reading: Reading): Directions {
  const closed = getSample(db, reading.sampleId ?? 0);
  const later = samplesOnBench(db, closed.patientId, closed.benchId).find(
    (sample) => sample.id > closed.id && sample.closedBy === null && sample.name === null,
  );
  const identity = { patient: getPatient(db, closed.patientId).patient, sample: null };
  return intoSample(db, later?.id ?? startSample(db, actor, closed.benchId, identity, reading.time));
}

function takeScanOver(db: Database, actor: string, reading: Reading): Directions {
  const scan = getScan(db, reading.otherScanId ?? 0);
  if (reading.sampleId === null) {
    throw new Refusal('This file names no other patient. Reassign the scan on the patient’s page, then try it again.');
  }
  const { replicate } = partsOfPath(getFolder(db, reading.folderId).pattern, reading.path);
  // What replaced it in the wrong sample does not replace it in the right one. An exclusion is about the scan itself.
  const state = scan.state === 'excluded' ? scan.state : 'counted';
  moveScan(
    db,
    actor,
    scan,
    { sampleId: reading.sampleId, replicate, state },
    `The same scan arrived as ${reading.path}.`,
  );
  return intoSample(db, reading.sampleId);
}
