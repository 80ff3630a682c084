import type { Identity } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

/** One specimen from one visit, or one run of a control. */
export type SampleRow = Tables['samples'];

export function getSample(db: Database, id: number): SampleRow {
  return db.row('samples', id);
}

export function identityOfSample(db: Database, id: number): Identity {
  const sql = 'SELECT patient, samples.name AS sample FROM samples JOIN patients ON patients.id = patientId';
  return db.get(`${sql} WHERE samples.id = ?`, id);
}

/** The latest first. */
export function samplesOfPatient(db: Database, patientId: number): SampleRow[] {
  return db.select('samples', 'WHERE patientId = ? ORDER BY id DESC', patientId);
}

export function insertSample(
  db: Database,
  sample: Pick<SampleRow, 'patientId' | 'name' | 'simulated' | 'controlLotId'>,
): number {
  return db.insert('samples', { ...sample, nameKey: sample.name === null ? null : identifierKey(sample.name) });
}

export function markSample(db: Database, id: number, marks: Pick<SampleRow, 'simulated' | 'isListed'>): void {
  db.update('samples', id, marks);
}

/** Only for one that had no tube, or to take that back. */
export function nameSample(db: Database, id: number, name: string | null): void {
  db.update('samples', id, { name, nameKey: name === null ? null : identifierKey(name) });
}

/** True where its tube's ID came from a person's answer, and not from a barcode or a file. */
export function wasNamedLater(db: Database, id: number): boolean {
  const sql = `SELECT count(*) FROM audit WHERE subject = ? AND action = 'sample.named'`;
  return getSample(db, id).name !== null && db.count(sql, `sample ${id}`) > 0;
}

/** The latest first. A laboratory that calls every sample "V1" has any number of them. */
export function latestSamplesNamed(db: Database, name: string, limit: number): SampleRow[] {
  return db.select('samples', 'WHERE nameKey = ? ORDER BY id DESC LIMIT ?', identifierKey(name), limit);
}
