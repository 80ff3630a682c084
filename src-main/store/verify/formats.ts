import type { Database } from '../database.ts';

/** A backup is checked as it is. Before format 6, a sample was its own measurement and its own test. */
const BEFORE_MEASUREMENTS = {
  scans: `(SELECT *, sampleId AS measurementId FROM scans)`,
  samples: `(SELECT *, controlId AS controlLotId FROM samples)`,
  results: `(SELECT *, sampleId AS testId, sampleId AS measurementId FROM results WHERE version IS NOT NULL
    OR status <> 'waiting' OR call IS NOT NULL)`,
  signatures: `(SELECT *, sampleId AS testId FROM signatures)`,
  tests: `(SELECT id, id AS sampleId, signatureId, signedResultId, reviewState AS review,
    (SELECT id FROM results WHERE id = resultId AND version IS NOT NULL) AS resultId FROM samples)`,
};

const PRESENT: typeof BEFORE_MEASUREMENTS = {
  scans: `(SELECT scans.*, sampleId FROM scans LEFT JOIN measurements ON measurements.id = measurementId)`,
  samples: 'samples',
  results: 'results',
  signatures: 'signatures',
  tests: 'tests',
};

/** SQL for each of these tables, with today's columns whatever the database's format. */
export function tablesOf(db: Database): typeof PRESENT {
  return db.count('PRAGMA user_version') < 6 ? BEFORE_MEASUREMENTS : PRESENT;
}
