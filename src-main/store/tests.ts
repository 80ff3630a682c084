import { withoutIdle } from '../../src-shared/lifecycle/panel.ts';
import { TEST_CANCELLED } from '../../src-shared/api/signatures.ts';
import { type Decision, isRejected, type TestState } from '../../src-shared/lifecycle/test.ts';
import type { Limits } from '../../src-shared/quality/limits.ts';
import type { Database } from './database.ts';
import { IS_OPEN } from './measurements.ts';
import type { Tables } from './tables.ts';

type Row = Tables['tests'];
type DecisionColumns = Pick<Row, 'decision' | 'signatureId' | 'signedResultId' | 'rejectedScans'>;

/** What lists need of a test's surroundings. */
type Listing = Pick<Row, 'measurementId' | 'repeatId' | 'calledPositive' | 'benchId' | 'measuredAt'>;

export type Test = Omit<Row, 'decision' | 'signedResultId' | 'rejectedScans'> & TestState;

function toDecision({ decision: kind, signatureId, signedResultId, rejectedScans }: DecisionColumns): Decision {
  if (kind === 'unsigned' || signatureId === null) return { kind: 'unsigned' };
  if (kind === 'released') return { kind, signatureId, resultId: signedResultId };
  return { kind, signatureId, scanIds: JSON.parse(rejectedScans ?? '[]') as number[] };
}

function toColumns({ review, resultId, decision }: TestState): DecisionColumns & Pick<Row, 'review' | 'resultId'> {
  return {
    review,
    resultId,
    decision: decision.kind,
    signatureId: decision.kind === 'unsigned' ? null : decision.signatureId,
    signedResultId: decision.kind === 'released' ? decision.resultId : null,
    rejectedScans: 'scanIds' in decision ? JSON.stringify(decision.scanIds) : null,
  };
}

const toTest = (row: Row): Test => ({ ...row, decision: toDecision(row) });

export function getTest(db: Database, id: number): Test {
  return toTest(db.row('tests', id));
}

/** In the panel's order, which begins with the assay of the sample's bench. */
export function testsOfSample(db: Database, sampleId: number): Test[] {
  return db.select('tests', 'WHERE sampleId = ? ORDER BY id', sampleId).map(toTest);
}

/** For what all of a sample's tests share: their measurement, repeat, bench and time. It alone has the sample's rank. */
export const firstTest = (db: Database, sampleId: number): Test => testsOfSample(db, sampleId)[0];

/** SQL for whether a row of `tests` is that one. */
export const IS_FIRST_TEST = 'tests.assayId = (SELECT assayId FROM benches WHERE id = tests.benchId)';

/** SQL for whether the rejection that a row of `tests` has is of its specimen, and not of that test alone. */
export const REJECTS_SPECIMEN = `((SELECT meaning FROM signatures WHERE id = tests.signatureId) IS NOT '${TEST_CANCELLED}'
  AND NOT EXISTS (SELECT 1 FROM tests own WHERE own.sampleId = tests.sampleId AND own.decision = 'released'))`;

/** SQL for whether the specimen in a row of `samples` is rejected. */
export const IS_REJECTED = `EXISTS (SELECT 1 FROM tests WHERE tests.sampleId = samples.id
  AND tests.review IN ('rejected', 'withdrawn') AND ${REJECTS_SPECIMEN})`;

/** SQL for whether a row of `tests` has a model for its reported measurement. */
export const HAS_MODEL = `ifnull(
  (SELECT modelId NOTNULL FROM testModels WHERE measurementId = tests.measurementId AND testId = tests.id),
  (SELECT modelId NOTNULL FROM assays WHERE id = tests.assayId))`;

/** Those of one sample's tests that are signed and reported: see `withoutIdle`. */
export function activeAmong<T extends Pick<Test, 'id' | 'review'>>(db: Database, tests: T[]): T[] {
  return withoutIdle(tests, ({ id }) => db.count(`SELECT ${HAS_MODEL} FROM tests WHERE id = ?`, id) === 1);
}

/** Those that are still to be reported, or have been: neither idle nor rejected. */
export function standingTests(db: Database, sampleId: number): Test[] {
  return activeAmong(db, testsOfSample(db, sampleId)).filter(({ review }) => !isRejected(review));
}

/** Only for one that has had no result and no signature. */
export function deleteTest(db: Database, id: number): void {
  db.run('DELETE FROM tests WHERE id = ?', id);
}

/** The samples that this assay's benches are still measuring, and that no model or signature has answered yet. */
export function samplesUnderWay(db: Database, assayId: number): number[] {
  return db.column(
    `SELECT DISTINCT sampleId FROM measurements WHERE ${IS_OPEN} AND +benchId IN (SELECT id FROM benches WHERE assayId = ?)
      AND NOT EXISTS (SELECT 1 FROM tests WHERE sampleId = measurements.sampleId
        AND (signatureId NOTNULL OR EXISTS (SELECT 1 FROM results WHERE testId = tests.id)
          OR EXISTS (SELECT 1 FROM measurements own CROSS JOIN testModels ON testModels.measurementId = own.id
            WHERE own.sampleId = tests.sampleId)))`,
    assayId,
  );
}

export function insertTest(
  db: Database,
  test: Pick<Row, 'sampleId' | 'assayId' | 'measurementId' | 'benchId' | 'measuredAt'>,
  state: TestState,
): number {
  return db.insert('tests', { ...test, ...toColumns(state) });
}

/** Only for the state that `nextTest` has given. */
export function saveTest(db: Database, id: number, state: TestState, listing: Listing): void {
  db.update('tests', id, { ...toColumns(state), ...listing });
}

/** A sample's first test keeps its place in Review, so that a page is read straight from an index. */
export function rankSample(db: Database, firstTestId: number, reviewRank: number | null): void {
  db.update('tests', firstTestId, { reviewRank });
}

/** So that nobody signs with the earlier details on their screen. */
export function noteNewDetails(db: Database, patientId: number): void {
  db.run(
    'UPDATE tests SET detailsVersion = detailsVersion + 1 WHERE sampleId IN (SELECT id FROM samples WHERE patientId = ?)',
    patientId,
  );
}

/** The same for one sample's own. */
export function noteNewSampleDetails(db: Database, sampleId: number): void {
  db.run('UPDATE tests SET detailsVersion = detailsVersion + 1 WHERE sampleId = ?', sampleId);
}

/** The same for a change to one sample's order. */
export function noteChangeTo(db: Database, sampleId: number): void {
  db.run('UPDATE tests SET detailsVersion = detailsVersion + 1 WHERE sampleId = ?', sampleId);
}

/** The model that a measurement stays with: null for none, and undefined while it follows the assay's present one. */
export function pinnedModel(db: Database, testId: number, measurementId: number): number | null | undefined {
  return db.select('testModels', 'WHERE measurementId = ? AND testId = ?', measurementId, testId).at(0)?.modelId;
}

/** Later protocols and models then apply to other measurements only. */
export function pinMethod(
  db: Database,
  { protocolId, sharedLimits, ...pin }: Tables['testModels'] & { protocolId: number; sharedLimits: Limits | undefined },
): void {
  db.run('INSERT OR REPLACE INTO testModels VALUES (:testId, :measurementId, :modelId)', pin);
  db.update('measurements', pin.measurementId, {
    protocolId,
    sharedLimits: sharedLimits ? JSON.stringify(sharedLimits) : null,
  });
}

export function unpinMethod(db: Database, measurementId: number): void {
  db.run('DELETE FROM testModels WHERE measurementId = ?', measurementId);
  db.update('measurements', measurementId, { protocolId: null, sharedLimits: null });
}
