import type { DiagnosisList, DiagnosisRow } from '../../src-shared/api/cohorts.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database, Flag } from './database.ts';

export type DiagnosedSample = DiagnosisRow & { resultId: number | null; simulated: Flag; extras: string | null };

type Row = Omit<DiagnosedSample, 'sound'> & { sound: Flag };

const IS_SOUND = `ifnull(status IN ('collected', 'unfamiliar', 'indeterminate', 'called', 'measured'), 0)`;

/** Controls and rejected specimens are nobody's evidence. */
const SAMPLES_OF_ASSAY = `FROM samples CROSS JOIN tests ON tests.sampleId = samples.id JOIN patients ON patients.id = patientId
    LEFT JOIN results INDEXED BY resultsInBrief ON results.id = resultId LEFT JOIN diagnoses ON diagnoses.sampleId = samples.id
  WHERE assayId = :assayId AND isListed AND controlLotId IS NULL AND review NOT IN ('rejected', 'withdrawn')`;

function selectSamples(db: Database, clauses: string, parameters: object): DiagnosedSample[] {
  const sql = `SELECT samples.id AS sampleId, patient, samples.name AS sample, 
    (SELECT name FROM benches JOIN instruments ON instruments.id = instrumentId WHERE benches.id = benchId) AS instrument,
    (SELECT startedAt FROM measurements WHERE id = tests.measurementId) AS measuredAt,
    ${IS_SOUND} AS sound, label, resultId, simulated, extras ${SAMPLES_OF_ASSAY} ${clauses}`;
  return db.all<Row>(sql, parameters).map((row) => ({ ...row, sound: row.sound === 1 }));
}

export function listDiagnoses(
  db: Database,
  query: { assayId: number; text: string; missingOnly: boolean; offset: number; limit: number },
): DiagnosisList {
  const parameters = { ...query, key: identifierKey(query.text) };
  const filter = `AND (instr(key, :key) OR instr(nameKey, :key)) ${query.missingOnly ? 'AND label IS NULL' : ''}`;
  return {
    total: db.count(`SELECT count(*) ${SAMPLES_OF_ASSAY} ${filter}`, parameters),
    samples: selectSamples(db, `${filter} ORDER BY samples.id DESC LIMIT :limit OFFSET :offset`, parameters),
    labels: db.all(
      `SELECT label, sum(${IS_SOUND}) AS samples ${SAMPLES_OF_ASSAY} AND label IS NOT NULL GROUP BY label`,
      parameters,
    ),
  };
}

export function diagnosedSamples(db: Database, assayId: number): DiagnosedSample[] {
  return selectSamples(db, 'AND label IS NOT NULL ORDER BY samples.id', { assayId });
}

export function samplesOfPatient(db: Database, assayId: number, patientId: number): DiagnosedSample[] {
  return selectSamples(db, 'AND patientId = :patientId', { assayId, patientId });
}

export function samplesNamed(db: Database, assayId: number, name: string): DiagnosedSample[] {
  return selectSamples(db, 'AND nameKey = :key', { assayId, key: identifierKey(name) });
}

export function labelsInUse(db: Database): string[] {
  return db.column('SELECT DISTINCT label FROM diagnoses');
}

export function diagnosisOf(db: Database, sampleId: number): string | null {
  return db.column<string>('SELECT label FROM diagnoses WHERE sampleId = ?', sampleId).at(0) ?? null;
}

/** A null label clears it. `extras` are added to those that the sample has. */
export function setDiagnosis(db: Database, sampleId: number, label: string | null, extras: object = {}): void {
  if (label === null) return void db.run('DELETE FROM diagnoses WHERE sampleId = ?', sampleId);
  db.run(
    `INSERT INTO diagnoses VALUES (:sampleId, :label, :now, :extras)
      ON CONFLICT DO UPDATE SET label = :label, enteredAt = :now, extras = json_patch(extras, :extras)`,
    { sampleId, label, now: Date.now(), extras: JSON.stringify(extras) },
  );
}
