import type { Patient } from '../../../src-shared/api/samples.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import type { Database } from '../database.ts';
import { DETAIL_FIELDS, findPatient } from '../patients.ts';
import type { SampleRow } from '../samples.ts';
import type { ScanRow } from '../scans.ts';
import { auditedValue, compare, deletedRows } from './audited.ts';
import { tablesOf } from './formats.ts';

export function* checkFiles(db: Database): Generator<string> {
  type Row = { id: number; scanId: number; path: string; sha256: string };
  const sql = `SELECT readings.id, scanId, path, sha256 FROM readings JOIN files ON files.id = fileId WHERE state = 'filed'`;
  for (const { id, scanId, path, sha256 } of db.iterate<Row>(sql)) {
    const audited = (field: string): unknown => auditedValue(db, `reading ${id}`, field);
    const name = `The file ${path} (reading ${id})`;
    if (audited('sha256') !== sha256) yield* compare(name, sha256, audited('sha256'), 'has been given other contents');
    else yield* compare(name, scanId, audited('scanId'), `has been moved to scan ${scanId}`);
  }
  yield* deletedRows(db, 'reading', 'readings', [
    'file.filed',
    'file.linked',
    'file.waiting',
    'file.background',
    'file.standard',
  ]);
}

export function* checkScans(db: Database): Generator<string> {
  const sql = `SELECT scans.*, readings.scanId AS sourceOf FROM ${tablesOf(db).scans} scans
    LEFT JOIN readings ON readings.id = readingId`;
  type Row = ScanRow & { sampleId: number; sourceOf: number | null };
  for (const { id, sampleId, measurementId, state, sourceOf } of db.iterate<Row>(sql)) {
    const audited = (field: string): unknown => auditedValue(db, `scan ${id}`, field);
    yield* compare(`Scan ${id}`, sampleId, audited('sampleId'), `has been moved to sample ${sampleId}`);
    // A migrated measurement has its sample's ID.
    const filedIn = audited('measurementId') ?? audited('sampleId');
    if (sampleId === audited('sampleId')) {
      yield* compare(`Scan ${id}`, measurementId, filedIn, `has been moved to measurement ${measurementId}`);
    }
    yield* compare(`Scan ${id}`, state, audited('state') ?? 'counted', `has been marked as ${state}`);
    if (sourceOf !== id) yield `Scan ${id} is read from a file that is not its own.`;
  }
  yield* deletedRows(db, 'scan', 'scans', ['scan.filed']);
}

/** The record that a sample began under, and then each that a merge took it to. */
function auditedPatientId(db: Database, sampleId: number, firstFiledAs: string): number | undefined {
  const sql = `SELECT id, after ->> 'patientId' AS intoId FROM audit
    WHERE subject = ? AND action = 'patient.merged' AND id > ? AND ? IN (SELECT value FROM json_each(after, '$.sampleIds'))
    ORDER BY id LIMIT 1`;
  const follow = (patientId: number | undefined, since: number): number | undefined => {
    const merge = db.find<{ id: number; intoId: number }>(sql, `patient ${patientId}`, since, sampleId);
    return merge ? follow(merge.intoId, merge.id) : patientId;
  };
  return follow(findPatient(db, firstFiledAs)?.id, 0);
}

export function* checkSamples(db: Database): Generator<string> {
  type Row = Pick<SampleRow, 'id' | 'name' | 'patientId' | 'controlLotId'> & { patient: string };
  const sql = `SELECT samples.id, samples.name, patientId, controlLotId, patient
    FROM ${tablesOf(db).samples} samples JOIN patients ON patients.id = patientId`;
  for (const { id, name, patientId, controlLotId, patient } of db.iterate<Row>(sql)) {
    const audited = (field: string): unknown => auditedValue(db, `sample ${id}`, field);
    const first = audited('patient');
    if (typeof first !== 'string') {
      yield `Sample ${id} is not in the audit trail.`;
      continue;
    }
    if (auditedPatientId(db, id, first) !== patientId) {
      yield `Sample ${id} was filed under patient ${first}, and has been moved to ${patient} outside Amide.`;
    }
    yield* compare(`Sample ${id}`, name, audited('sample'), 'has been given another ID');
    yield* compare(`Sample ${id}`, controlLotId, audited('controlId'), 'has been made a control, or unmade,');
  }
  yield* deletedRows(db, 'sample', 'samples', ['sample.started']);
}

export function* checkPatients(db: Database): Generator<string> {
  for (const row of db.iterate<Patient & { key: string }>('SELECT * FROM patients')) {
    const isEdited =
      DETAIL_FIELDS.some((field) => row[field] !== auditedValue(db, `patient ${row.id}`, field)) ||
      row.key !== identifierKey(row.patient);
    if (isEdited) yield `The details of patient ${row.patient} (row ${row.id}) have been edited outside Amide.`;
  }
}
