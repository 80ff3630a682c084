import { REVIEW_PAGE } from '../../src-shared/api/counts.ts';
import type { Batch, ReviewChoices } from '../../src-shared/api/review.ts';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { dayRange } from '../../src-shared/days.ts';
import type { Database } from './database.ts';
import { selectSummaries } from './sample-summaries.ts';

/** A sample whose every scan was moved elsewhere is nobody's to review, unless something was done about it. */
const IS_LISTED = `controlId IS NULL
  AND (decision <> 'pending' OR EXISTS (SELECT 1 FROM scans WHERE scans.sampleId = samples.id))`;
/** What was finished before its assay had a model is a cohort's material, and would otherwise wait here for ever. */
const TO_REVIEW = `reviewState IN ('pending', 'repeat', 'amended')
  AND (reviewState <> 'pending' OR samples.protocolId IS NULL OR samples.modelId IS NOT NULL)`;

const SHOWN: Record<Batch['show'], string> = {
  'to-review': TO_REVIEW,
  exceptions: `${TO_REVIEW} AND (reviewState = 'amended' OR status IS NOT 'called')`,
  signed: `reviewState IN ('released', 'rejected')`,
  all: '1',
};

const URGENCY = `CASE
  WHEN reviewState = 'amended' THEN 0
  WHEN reviewState IN ('released', 'rejected') THEN 6
  WHEN status IN ('invalid', 'unfamiliar') THEN 1
  WHEN status = 'indeterminate' THEN 2
  WHEN status IS NOT 'called' THEN 3
  WHEN (results.modelId, call) IN (SELECT id, facts ->> '$.positive' FROM models) THEN 4
  ELSE 5 END`;

/** One page of a batch: amendments, then other exceptions, then positive calls. */
export function batchPage(db: Database, batch: Batch): { total: number; ids: number[] } {
  const { day, assayId, benchId, show, offset } = batch;
  const [from, to] = day === null ? [0, 0] : dayRange(day);
  const key = identifierKey(batch.text);
  const conditions = [
    IS_LISTED,
    SHOWN[show],
    day !== null && 'lastScanAt >= :from AND lastScanAt < :to',
    benchId !== null && '+benchId = :benchId',
    assayId !== null && '+benchId IN (SELECT id FROM benches WHERE assayId = :assayId)',
    key && '(instr(nameKey, :key) OR +patientId IN (SELECT id FROM patients WHERE instr(key, :key)))',
  ];
  const ids = db.column<number>(
    `SELECT samples.id FROM samples LEFT JOIN results INDEXED BY resultsInBrief ON results.id = resultId
      WHERE ${conditions.filter(Boolean).join(' AND ')} ORDER BY ${URGENCY}, lastScanAt DESC, samples.id DESC`,
    { from, to, benchId, assayId, key },
  );
  return { total: ids.length, ids: ids.slice(offset, offset + REVIEW_PAGE) };
}

export function reviewChoices(db: Database): ReviewChoices {
  return {
    days: db.all(
      `SELECT date(lastScanAt / 1000, 'unixepoch', 'localtime') AS day, sum(${TO_REVIEW}) AS toReview
        FROM samples WHERE ${IS_LISTED} GROUP BY day ORDER BY day DESC`,
    ),
    benches: db.all(
      'SELECT benches.id, assayId, name AS assay, instrument FROM benches JOIN assays ON assays.id = assayId ORDER BY 1',
    ),
  };
}

/** When the first of the scans that count was made; null where none does. */
export function firstCountedAt(db: Database, sampleId: number): number | null {
  return db.column<number | null>(`SELECT min(time) FROM scans WHERE sampleId = ? AND state = 'counted'`, sampleId)[0];
}

export function repeatsWanted(db: Database, benchId: number): SampleSummary[] {
  const clauses = 'WHERE closedBy IS NULL AND repeatReason IS NOT NULL AND +benchId = ? ORDER BY touchedAt';
  return selectSummaries(db, clauses, benchId);
}

/** The patients' samples that were being measured at any time between the two, the latest first. */
export function samplesMeasuredBetween(db: Database, benchId: number, from: number, to: number): number[] {
  return db.column(
    `SELECT id FROM samples WHERE benchId = ? AND lastScanAt > ? AND controlId IS NULL
      AND (SELECT min(time) FROM scans WHERE sampleId = samples.id AND state = 'counted') < ? ORDER BY lastScanAt DESC`,
    benchId,
    from,
    to,
  );
}
