import type { Worklist, WorklistItem } from '../../src-shared/api/bench.ts';
import { WORKLIST_PAGE } from '../../src-shared/api/counts.ts';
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

export function isListedPatient(db: Database, patient: string): boolean {
  return db.count('SELECT EXISTS (SELECT 1 FROM worklist WHERE patientKey = ?)', identifierKey(patient)) === 1;
}

export function worklistEntriesOfPatient(db: Database, patient: string): WorklistEntry[] {
  return db.all('SELECT * FROM worklist WHERE patientKey = ?', identifierKey(patient));
}

/** Several where a lab reuses sample names such as "V1" across patients. */
export function worklistEntriesOfSample(db: Database, sample: string): WorklistEntry[] {
  return db.all('SELECT * FROM worklist WHERE sampleKey = ?', identifierKey(sample));
}

/** In the order of import. A name is the one that a report would print. */
export function worklistPage(db: Database, offset: number): Worklist {
  const sql = `SELECT patient, sample, measured,
      ifnull((SELECT name FROM patients WHERE key = patientKey AND mergedInto IS NULL), name) AS name
    FROM worklist ORDER BY rowid LIMIT ${WORKLIST_PAGE} OFFSET ?`;
  return {
    total: db.count('SELECT count(*) FROM worklist'),
    toDo: db.count('SELECT count(*) FROM worklist WHERE measured = 0'),
    items: db
      .all<Omit<WorklistItem, 'measured'> & { measured: Flag }>(sql, offset)
      .map((row) => ({ ...row, measured: row.measured === 1 })),
  };
}

export function markImportUnfinished(db: Database, isUnfinished: boolean): void {
  db.run(
    isUnfinished
      ? `INSERT OR IGNORE INTO settings VALUES ('unfinishedWorklist', '{}')`
      : `DELETE FROM settings WHERE key = 'unfinishedWorklist'`,
  );
}

export function isImportUnfinished(db: Database): boolean {
  return db.count(`SELECT count(*) FROM settings WHERE key = 'unfinishedWorklist'`) > 0;
}
