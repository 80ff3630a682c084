import { inMeasuringOrder } from '../../../src-shared/formats/measuring-order.ts';
import type { InboxItem } from '../../../src-shared/api/inbox.ts';
import type { Database } from '../../store/database.ts';
import { getBytes } from '../../store/files.ts';
import { getFolder } from '../../store/folders.ts';
import { getPatient } from '../../store/patients.ts';
import {
  countWaiting,
  getReading,
  type Reading,
  readingsOfFile,
  readingsOfScan,
  waitingReadings,
} from '../../store/readings.ts';
import { getSample } from '../../store/samples.ts';
import { getScan } from '../../store/scans.ts';
import type { Handlers } from '../calls/handler.ts';
import { applyFix } from './inbox-fixes.ts';
import { expectationOf } from './intake.ts';

function otherScan(db: Database, scanId: number): InboxItem['other'] {
  const { readingId, sampleId } = getScan(db, scanId);
  const { patient } = getPatient(db, getSample(db, sampleId).patientId);
  return { readingId, sampleId, patient, path: getReading(db, readingId).path };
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
    suggestions: JSON.parse(reading.suggestions ?? '[]') as string[],
    other: reading.otherScanId === null ? null : otherScan(db, reading.otherScanId),
  };
}

function isCopy(db: Database, { id, scanId }: Reading): boolean {
  return scanId !== null && readingsOfScan(db, scanId).some((other) => other.id < id);
}

const stillWaiting = (db: Database, ids: number[]): Reading[] =>
  ids.map((id) => getReading(db, id)).filter(({ state }) => state === 'waiting');

export const inboxHandlers = {
  'inbox.list': ({ db }, { offset, limit }) => ({
    total: countWaiting(db),
    items: waitingReadings(db, offset, limit).map((reading) => toInboxItem(db, reading)),
  }),

  'inbox.get': ({ db }, { ids }) => stillWaiting(db, ids).map((reading) => toInboxItem(db, reading)),

  'inbox.plot': ({ db, reader }, { readingId }) => {
    const { sha256, member, edition } = getReading(db, readingId);
    return sha256 === null ? null : reader.calls.rawSpectrum(getBytes(db, sha256), member, edition);
  },

  'inbox.fix': async (station, { ids, fix }) => {
    const readings = (): Reading[] => ids.map((id) => getReading(station.db, id));
    await station.intake.decideAfter(() => applyFix(station, readings(), fix));
    return { stillWaiting: stillWaiting(station.db, ids).length };
  },

  'files.import': async (station, { folderId, files }) => {
    const { db, reader, intake } = station;
    const incoming = inMeasuringOrder(files).map(({ path, modifiedAt, bytes }) => ({
      path: path.replaceAll('\\', '/'),
      size: bytes.length,
      modifiedAt: Math.floor(modifiedAt),
      seenAt: Date.now(),
      arrival: 'import' as const,
      bytes,
    }));
    const examined = await reader.calls.examineFiles(incoming, expectationOf(db, getFolder(db, folderId)));
    const fileIds = await intake.take(folderId, examined);
    station.change(() =>
      station.audit({ action: 'files.imported', subject: `folder ${folderId}`, after: { fileIds } }),
    );
    const readings = fileIds.flatMap((fileId) => readingsOfFile(db, fileId));
    const filed = readings.filter(({ state }) => state === 'filed');
    const copies = filed.filter((reading) => isCopy(db, reading)).length;
    return {
      filed: filed.length - copies,
      duplicates: copies + files.length - fileIds.length,
      waiting: readings.filter(({ state }) => state === 'waiting').length,
    };
  },
} satisfies Partial<Handlers>;
