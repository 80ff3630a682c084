import type { Patient } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database } from './database.ts';
import { worklistEntryOfPatient } from './worklist.ts';

const SELECT_PATIENTS = 'SELECT id, patient, name, secondId, birthDate FROM patients';

export function getPatient(db: Database, id: number): Patient {
  return db.get(`${SELECT_PATIENTS} WHERE id = ?`, id);
}

export function findPatient(db: Database, patient: string): Patient | undefined {
  return db.find(`${SELECT_PATIENTS} WHERE key = ?`, identifierKey(patient));
}

/** A new patient takes their details from the worklist. */
export function ensurePatient(db: Database, patient: string): number {
  const known = findPatient(db, patient);
  if (known) return known.id;
  const { name = '', secondId = '', birthDate = '' } = worklistEntryOfPatient(db, patient) ?? {};
  return db.insert('patients', { key: identifierKey(patient), patient: patient.trim(), name, secondId, birthDate });
}

export function searchPatients(
  db: Database,
  text: string,
  offset: number,
  limit: number,
): { total: number; patients: Patient[] } {
  const key = identifierKey(text);
  const condition = key
    ? `instr(key, :key) OR instr(upper(name), :key) OR instr(name, :text) OR instr(upper(secondId), :key) = 1
       OR id IN (SELECT patientId FROM samples WHERE nameKey >= :key AND nameKey < :key || char(1114111))`
    : '1';
  const order = key ? 'key = :key DESC, measuredAt DESC' : 'measuredAt DESC';
  const parameters = { key, text: text.trim(), offset, limit };
  return {
    total: db.count(`SELECT count(*) FROM patients WHERE ${condition}`, parameters),
    patients: db.all(`${SELECT_PATIENTS} WHERE ${condition} ORDER BY ${order} LIMIT :limit OFFSET :offset`, parameters),
  };
}
