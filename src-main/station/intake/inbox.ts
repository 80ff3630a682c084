import type { InboxItem } from '../../../src-shared/api/inbox.ts';
import type { Database } from '../../store/database.ts';
import { getBytes } from '../../store/files.ts';
import { getMeasurement } from '../../store/measurements.ts';
import { countInInbox, getReading, type Reading, readingsInInbox, suggestionsOf } from '../../store/readings.ts';
import { identityOfSample } from '../../store/samples.ts';
import { getScan, sampleOfScan } from '../../store/scans.ts';
import { signedTestOf } from '../samples/destination.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Writer } from '../transactions/writer.ts';
import { importFiles } from './import-files.ts';
import { applyFix, restoreDismissed } from './inbox-fixes.ts';
import type { Intake } from './intake.ts';
import type { Reader } from './reader.ts';
import { hasRoomForFiles, namesakesOf } from './room-for-files.ts';

function otherScan(db: Database, scanId: number): InboxItem['other'] {
  const [{ readingId }, sampleId] = [getScan(db, scanId), sampleOfScan(db, scanId)];
  const { patient } = identityOfSample(db, sampleId);
  return { readingId, sampleId, patient, path: getReading(db, readingId).path };
}

function canBeAdded(db: Database, reading: Reading): boolean {
  const asked = reading.measurementId === null ? null : getMeasurement(db, reading.measurementId);
  if (!asked || asked.countedScans === 0 || signedTestOf(db, asked.sampleId)) return false;
  return hasRoomForFiles(db, asked, [reading]);
}

function toInboxItem(db: Database, reading: Reading): InboxItem {
  return {
    id: reading.id,
    kind: reading.problem ?? 'refused',
    cause: reading.cause ?? '',
    folderId: reading.folderId,
    path: reading.path,
    member: reading.spectrumCount > 1 ? reading.member + 1 : null,
    time: reading.time,
    suggestions: suggestionsOf(reading),
    replicate: namesakesOf(db, reading).at(0)?.replicate ?? null,
    canBeAdded: canBeAdded(db, reading),
    other: reading.otherScanId === null ? null : otherScan(db, reading.otherScanId),
  };
}

const stillWaiting = (db: Database, ids: number[]): Reading[] =>
  ids.map((id) => getReading(db, id)).filter(({ state }) => state === 'waiting');

export const inboxHandlers = (
  db: Database,
  writer: Writer,
  reader: Reader,
  intake: Intake,
): Handlers<'inbox.*' | 'files.*'> => ({
  'inbox.list': ({ show, offset, limit }) => ({
    total: countInInbox(db, show),
    items: readingsInInbox(db, show, offset, limit).map((reading) => toInboxItem(db, reading)),
  }),

  'inbox.get': ({ ids }) => stillWaiting(db, ids).map((reading) => toInboxItem(db, reading)),

  'inbox.plot': ({ readingId }) => {
    const { sha256, member, unit, technique, edition } = getReading(db, readingId);
    return sha256 === null
      ? null
      : reader.calls.rawSpectrum(getBytes(db, sha256), member, { unit, technique, edition });
  },

  'inbox.fix': async ({ ids, fix }, { actor }) => {
    const readings = (): Reading[] => ids.map((id) => getReading(db, id));
    await intake.decideAfter(() => applyFix(db, actor, readings(), fix));
    return { stillWaiting: stillWaiting(db, ids).length };
  },

  'inbox.restore': ({ ids }, { actor }) =>
    intake.decideAfter(() =>
      restoreDismissed(
        db,
        actor,
        ids.map((id) => getReading(db, id)),
      ),
    ),

  'files.import': (input, { actor }) => importFiles(db, writer, reader, intake, actor, input),
});
