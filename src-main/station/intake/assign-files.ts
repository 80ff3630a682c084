import { groups } from 'd3-array';
import type { InboxFix } from '../../../src-shared/api/inbox.ts';
import type { Identity } from '../../../src-shared/api/samples.ts';
import { disagree } from '../../../src-shared/identifiers.ts';
import type { Database } from '../../store/database.ts';
import { getFolder } from '../../store/folders.ts';
import { getMeasurement } from '../../store/measurements.ts';
import { type Reading, suggestionsOf } from '../../store/readings.ts';
import { stationSettings } from '../../store/settings.ts';
import { candidateMeasurements, type Sighting } from '../samples/candidates.ts';
import { partsOfPath, requireKnownPatient, requireOwnTube, typedIdentity } from './names.ts';
import { hasRoomForFiles } from './room-for-files.ts';

type Assignment = Extract<InboxFix, { action: 'assign' }>;

/** What the Inbox itself offered needs no check. */
export function requireSoundIds(db: Database, readings: Reading[], fix: Assignment): void {
  const typed = typedIdentity(db, fix.patient, fix.sample);
  const offered = readings.flatMap(suggestionsOf).filter(({ patient }) => !disagree(patient, typed.patient));
  if (offered.length === 0 && !fix.newPatient) requireKnownPatient(db, typed.patient);
  if (offered.every(({ sample }) => sample === null || disagree(sample, typed.sample))) requireOwnTube(db, typed);
}

/** Files that are assigned together may be another specimen's, and must not outvote a sample's own replicates. */
export function surplusAmong(db: Database, readings: Reading[], fix: Assignment): Set<Reading> {
  const sightingOf = (reading: Reading): Sighting => ({
    benchId: getFolder(db, reading.folderId).benchId,
    identity: assignedIdentity(db, reading, fix),
    time: reading.time,
  });
  const settings = stationSettings(db);
  const receiverOf = (reading: Reading): number | undefined =>
    candidateMeasurements(db, settings, sightingOf(reading)).at(0)?.id;
  return new Set(
    groups(readings, receiverOf).flatMap(([id, own]) =>
      id === undefined || hasRoomForFiles(db, getMeasurement(db, id), own) ? [] : own,
    ),
  );
}

/** Naming only the patient keeps the tube that the file or the bench gave for them. */
export function assignedIdentity(db: Database, reading: Reading, fix: Assignment): Identity {
  const typed = typedIdentity(db, fix.patient, fix.sample);
  if (fix.sample !== undefined || typed.sample !== null) return typed;
  const offered = suggestionsOf(reading).filter(({ patient }) => !disagree(patient, typed.patient));
  if (offered.length > 0) return offered.length === 1 ? offered[0] : typed;
  const named = partsOfPath(getFolder(db, reading.folderId).pattern, reading.path);
  return disagree(named.patient, typed.patient) ? typed : { ...typed, sample: named.sample };
}
