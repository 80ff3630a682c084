import type { WorklistItem } from '../../src-shared/api/bench.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database, Flag } from './database.ts';

export interface WorklistEntry {
  patient: string;
  sample: string | null;
  name: string;
  secondId: string;
  birthDate: string;
}

export function addToWorklist(db: Database, { patient, sample, name, secondId, birthDate }: WorklistEntry): void {
  const keys = [identifierKey(patient), identifierKey(sample ?? '')];
  const values = [...keys, patient, sample, name, secondId, birthDate, Date.now()];
  db.run('INSERT OR REPLACE INTO worklist VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0)', ...values);
}

export function clearWorklist(db: Database): number {
  return db.run('DELETE FROM worklist');
}

export function hasWorklist(db: Database): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM worklist)') === 1;
}

export function worklistEntryOfPatient(db: Database, patient: string): WorklistEntry | undefined {
  return db.find('SELECT * FROM worklist WHERE patientKey = ?', identifierKey(patient));
}

/** Several where a lab reuses sample names such as "V1" across patients. */
export function worklistEntriesOfSample(db: Database, sample: string): WorklistEntry[] {
  return db.all('SELECT * FROM worklist WHERE sampleKey = ?', identifierKey(sample));
}

export function listWorklist(db: Database): WorklistItem[] {
  const sql = `SELECT patient, sample, name, EXISTS (
      SELECT 1 FROM patients JOIN samples ON patientId = patients.id WHERE key = patientKey AND closedBy IS NOT NULL
        AND (nameKey = sampleKey OR (touchedAt >= addedAt AND (sampleKey = '' OR nameKey IS NULL)))
    ) AS measured FROM worklist ORDER BY rowid`;
  return db
    .all<Omit<WorklistItem, 'measured'> & { measured: Flag }>(sql)
    .map((row) => ({ ...row, measured: row.measured === 1 }));
}
