import { REVIEW_DAYS, REVIEW_PAGE } from '../../src-shared/api/counts.ts';
import type { Batch, ReviewChoices } from '../../src-shared/api/review.ts';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import { dayRange } from '../../src-shared/days.ts';
import type { Database } from './database.ts';
import { selectSummaries } from './sample-summaries.ts';

/**
 * The values of `reviewRank` in each list: amended (0), invalid or unfamiliar (1), indeterminate (2), with no result (3),
 * positive (4), any other call (5), collected before there was a model (6) and signed (7).
 */
const RANKS: Record<Batch['show'], string> = {
  exceptions: '0, 1, 2, 3',
  'to-review': '0, 1, 2, 3, 4, 5',
  signed: '7',
  all: '0, 1, 2, 3, 4, 5, 6, 7',
};

const samplesIn = (show: Batch['show']): string =>
  `samples INDEXED BY samplesByRank WHERE reviewRank IN (${RANKS[show]})`;

const WITHIN_DAY = 'lastScanAt >= :from AND lastScanAt < :to';

/** One page of a batch: amendments, then other exceptions, then positive calls. */
export function batchPage(db: Database, batch: Batch, limit = REVIEW_PAGE): { total: number; ids: number[] } {
  const { day, assayId, benchId, show, offset } = batch;
  const [from, to] = day === null ? [0, 0] : dayRange(day);
  const key = identifierKey(batch.text);
  const listed = [
    samplesIn(show),
    day !== null && WITHIN_DAY,
    benchId !== null && 'benchId = :benchId',
    assayId !== null && 'benchId IN (SELECT id FROM benches WHERE assayId = :assayId)',
    key && '(instr(nameKey, :key) OR patientId IN (SELECT id FROM patients WHERE instr(key, :key)))',
  ]
    .filter(Boolean)
    .join(' AND ');
  const parameters = { from, to, benchId, assayId, key, limit, offset };
  return {
    total: db.count(`SELECT count(*) FROM ${listed}`, parameters),
    ids: db.column(
      `SELECT id FROM ${listed} ORDER BY reviewRank, lastScanAt DESC, id DESC LIMIT :limit OFFSET :offset`,
      parameters,
    ),
  };
}

/** The latest of the days before `time` on which a listed sample was measured. */
function dayBefore(db: Database, time: number): string | undefined {
  const sql = `SELECT date(lastScanAt / 1000, 'unixepoch', 'localtime') FROM samples INDEXED BY samplesByTime
    WHERE lastScanAt < ? AND reviewRank IS NOT NULL ORDER BY lastScanAt DESC LIMIT 1`;
  return db.column<string>(sql, time).at(0);
}

export function reviewChoices(db: Database): ReviewChoices {
  const days: ReviewChoices['days'] = [];
  for (let day = dayBefore(db, Infinity); day && days.length < REVIEW_DAYS;) {
    const [from, to] = dayRange(day);
    const toReview = db.count(`SELECT count(*) FROM ${samplesIn('to-review')} AND ${WITHIN_DAY}`, { from, to });
    days.push({ day, toReview });
    day = dayBefore(db, from);
  }
  return {
    days,
    benches: db.all(
      'SELECT benches.id, assayId, name AS assay, instrument FROM benches JOIN assays ON assays.id = assayId ORDER BY 1',
    ),
  };
}

/** When the first and the last of the scans that count were made; undefined where none does. */
export function countedSpan(db: Database, sampleId: number): { first: number; last: number } | undefined {
  const sql = `SELECT min(time) AS first, max(time) AS last FROM scans WHERE sampleId = ? AND state = 'counted'
    HAVING count(*) > 0`;
  return db.find(sql, sampleId);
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
