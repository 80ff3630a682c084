import type { Outcome, SampleSummary } from '../../src-shared/api/samples.ts';
import type { Database, Flag } from './database.ts';
import { heldCondition } from './readings.ts';
import { type OutcomeColumns, toOutcome } from './results.ts';

type Flags = 'calledPositive' | 'held' | 'closed' | 'isControl' | 'simulated';
type SummaryRow = Omit<SampleSummary, keyof Outcome | Flags> & OutcomeColumns & Record<Flags, Flag>;

const SELECT_SUMMARIES = `SELECT samples.id, patientId, patient, samples.name, assayId, assays.name AS assay, instrument,
    ifnull(status, 'waiting') AS status, call, ifnull(probabilities, '{}') AS probabilities, score, distance,
    ifnull(reasons, '[]') AS reasons, ifnull(replicatesPassed, 0) AS replicatesPassed,
    ifnull(replicatesWanted, (SELECT json ->> '$.replicates.target' FROM protocols WHERE id = assays.protocolId))
      AS replicatesWanted,
    ifnull(call = (SELECT facts ->> '$.positive' FROM models WHERE models.id = results.modelId), 0) AS calledPositive,
    ${heldCondition('samples.id')} AS held, closedBy IS NOT NULL AS closed, simulated,
    controlId IS NOT NULL AS isControl, reviewState AS review, repeatReason,
    firstScanAt AS startedAt, ifnull(results.createdAt, touchedAt) AS updatedAt
  FROM samples JOIN patients ON patients.id = patientId JOIN benches ON benches.id = benchId
    JOIN assays ON assays.id = assayId LEFT JOIN results ON results.id = resultId`;

/** `clauses` is SQL from WHERE on. */
export function selectSummaries(db: Database, clauses: string, ...parameters: (number | string)[]): SampleSummary[] {
  return db.all<SummaryRow>(`${SELECT_SUMMARIES} ${clauses}`, ...parameters).map((row) => ({
    ...row,
    ...toOutcome(row),
    calledPositive: row.calledPositive === 1,
    held: row.held === 1,
    isControl: row.isControl === 1,
    closed: row.closed === 1,
    simulated: row.simulated === 1,
  }));
}

export function sampleSummary(db: Database, id: number): SampleSummary {
  return selectSummaries(db, 'WHERE samples.id = ?', id)[0];
}

/** In the order given. */
export function summariesWithIds(db: Database, ids: number[]): SampleSummary[] {
  const found = selectSummaries(db, 'WHERE samples.id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  const byId = new Map(found.map((summary) => [summary.id, summary]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

const LATEST_FIRST = 'ORDER BY firstScanAt DESC, samples.id DESC';

export function summariesOfPatient(db: Database, patientId: number): SampleSummary[] {
  return selectSummaries(db, `WHERE patientId = ? ${LATEST_FIRST}`, patientId);
}

/** By patient. */
export function latestSummaries(db: Database, patients: { id: number }[]): Map<number, SampleSummary> {
  const latest = `SELECT (SELECT id FROM samples WHERE patientId = value ${LATEST_FIRST} LIMIT 1) FROM json_each(?)`;
  const found = selectSummaries(db, `WHERE samples.id IN (${latest})`, JSON.stringify(patients.map(({ id }) => id)));
  return new Map(found.map((summary) => [summary.patientId, summary]));
}

export function queueOfBench(db: Database, benchId: number): SampleSummary[] {
  return selectSummaries(db, 'WHERE benchId = ? ORDER BY lastScanAt DESC, samples.id DESC LIMIT 60', benchId);
}
