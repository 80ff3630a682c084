import type { ResultStatus } from '../../src-shared/api/samples.ts';
import type { Database } from './database.ts';

export interface MonitoredSample {
  time: number;
  status: ResultStatus;
  call: string | null;
  modelId: number | null;
  distance: number | null;
  /** From the first scan to the first release; null until then. */
  turnaroundMs: number | null;
}

/** Patients' samples that have a result, as it now stands. */
export function samplesSince(db: Database, assayId: number, since: number): MonitoredSample[] {
  return db.all(
    `SELECT lastScanAt AS time, status, call, results.modelId, distance,
        (SELECT min(signedAt) FROM signatures WHERE sampleId = samples.id AND decision = 'released') - firstScanAt
          AS turnaroundMs
      FROM samples CROSS JOIN results INDEXED BY resultsInBrief ON results.id = resultId
      WHERE benchId IN (SELECT id FROM benches WHERE assayId = ?) AND lastScanAt >= ? AND controlId IS NULL
        AND status <> 'waiting'`,
    assayId,
    since,
  );
}

export interface DiagnosisTally {
  diagnosis: string;
  call: string | null;
  wasTrainedOn: number;
  count: number;
}

/** The samples that a model screened and that have a reference diagnosis. Rejected specimens gave no result. */
export function tallyDiagnoses(db: Database, modelId: number, trainingKeys: string[]): DiagnosisTally[] {
  return db.all(
    `SELECT label AS diagnosis, call, key IN (SELECT value FROM json_each(?)) AS wasTrainedOn, count(*) AS count
      FROM diagnoses CROSS JOIN samples ON samples.id = diagnoses.sampleId
        CROSS JOIN results INDEXED BY resultsInBrief ON results.id = resultId JOIN patients ON patients.id = patientId
      WHERE results.modelId = ? AND status <> 'waiting' AND controlId IS NULL AND decision <> 'rejected' GROUP BY 1, 2, 3`,
    JSON.stringify(trainingKeys),
    modelId,
  );
}
