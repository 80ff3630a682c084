import type { Decision, TestState } from '../../src-shared/lifecycle/test.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

type Row = Tables['tests'];
type DecisionColumns = Pick<Row, 'decision' | 'signatureId' | 'signedResultId' | 'rejectedScans'>;

/** What lists need of a test's surroundings. */
type Listing = Pick<Row, 'measurementId' | 'repeatId' | 'calledPositive' | 'reviewRank' | 'benchId' | 'measuredAt'>;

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

/** A sample has one test: that of its bench's assay. */
export function testOfSample(db: Database, sampleId: number): Test {
  return toTest(db.get('SELECT * FROM tests WHERE sampleId = ?', sampleId));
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

/** So that nobody signs with the earlier details on their screen. */
export function noteNewDetails(db: Database, patientId: number): void {
  db.run(
    'UPDATE tests SET detailsVersion = detailsVersion + 1 WHERE sampleId IN (SELECT id FROM samples WHERE patientId = ?)',
    patientId,
  );
}

/** The model that a measurement stays with: null for none, and undefined while it follows the assay's present one. */
export function pinnedModel(db: Database, testId: number, measurementId: number): number | null | undefined {
  return db.select('testModels', 'WHERE measurementId = ? AND testId = ?', measurementId, testId).at(0)?.modelId;
}

/** Later protocols and models then apply to other measurements only. */
export function pinMethod(db: Database, pin: Tables['testModels'] & { protocolId: number }): void {
  db.run('INSERT OR REPLACE INTO testModels VALUES (:testId, :measurementId, :modelId)', pin);
  db.update('measurements', pin.measurementId, { protocolId: pin.protocolId });
}

export function unpinMethod(db: Database, measurementId: number): void {
  db.run('DELETE FROM testModels WHERE measurementId = ?', measurementId);
  db.update('measurements', measurementId, { protocolId: null });
}
