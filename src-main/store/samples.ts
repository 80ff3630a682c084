import type { ReviewState } from '../../src-shared/api/signatures.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { Database, Flag } from './database.ts';

export type ClosedBy = 'complete' | 'gap' | 'operator' | 'release';

export interface SampleRow {
  id: number;
  patientId: number;
  benchId: number;
  name: string | null;
  nameKey: string | null;
  simulated: Flag;
  firstScanAt: number;
  lastScanAt: number;
  /** By the station's clock, where the two above are by the instrument's. */
  touchedAt: number;
  closedBy: ClosedBy | null;
  protocolId: number | null;
  modelId: number | null;
  revision: number;
  screenedRevision: number;
  resultId: number | null;
  /** Set where the sample is one run of a control, and no patient's. */
  controlId: number | null;
  decision: Exclude<ReviewState, 'amended'>;
  repeatReason: string | null;
  /** The latest. */
  signatureId: number | null;
  detailsVersion: number;
  signedResultId: number | null;
  readonly reviewState: ReviewState;
}

export function getSample(db: Database, id: number): SampleRow {
  return db.get('SELECT * FROM samples WHERE id = ?', id);
}

/** The latest first. */
export function samplesOnBench(db: Database, patientId: number, benchId: number): SampleRow[] {
  // The plus keeps SQLite on the patient's few samples, and off the bench's many.
  return db.all('SELECT * FROM samples WHERE patientId = ? AND +benchId = ? ORDER BY id DESC', patientId, benchId);
}

export function insertSample(
  db: Database,
  sample: Pick<SampleRow, 'patientId' | 'benchId' | 'name' | 'simulated' | 'controlId'>,
  time: number,
): SampleRow {
  const nameKey = sample.name === null ? null : identifierKey(sample.name);
  const id = db.insert('samples', { ...sample, nameKey, firstScanAt: time, lastScanAt: time, touchedAt: Date.now() });
  db.run('UPDATE patients SET measuredAt = max(measuredAt, ?) WHERE id = ?', time, sample.patientId);
  return getSample(db, id);
}

export function updateSample(db: Database, id: number, changes: Partial<Omit<SampleRow, 'id'>>): void {
  db.update('samples', id, changes);
}

/** Queues the sample for screening. Call it after anything that its result depends on has changed. */
export function markChanged(db: Database, id: number): void {
  db.run(
    `UPDATE samples SET revision = revision + 1, touchedAt = :now,
      firstScanAt = ifnull((SELECT min(time) FROM scans WHERE sampleId = :id), firstScanAt),
      lastScanAt = ifnull((SELECT max(time) FROM scans WHERE sampleId = :id), lastScanAt)
    WHERE id = :id`,
    { id, now: Date.now() },
  );
}

/** Samples that are still waiting follow their assay's present protocol and model. */
export function markWaitingSamplesChanged(db: Database, assayId: number): void {
  db.run(
    `UPDATE samples SET revision = revision + 1 WHERE closedBy IS NULL AND protocolId IS NULL
      AND +benchId IN (SELECT id FROM benches WHERE assayId = ?)`,
    assayId,
  );
}

/** The latest first, so that the sample on the bench never waits behind a backlog. */
export function unscreenedSamples(db: Database, limit: number): SampleRow[] {
  return db.all('SELECT * FROM samples WHERE revision <> screenedRevision ORDER BY touchedAt DESC LIMIT ?', limit);
}

export function openSamplesTouchedBefore(db: Database, time: number): SampleRow[] {
  return db.all('SELECT * FROM samples WHERE closedBy IS NULL AND touchedAt < ?', time);
}

export function lastMeasuredSample(db: Database, benchId: number): SampleRow | undefined {
  return db.find(
    `SELECT * FROM samples WHERE benchId = ? AND EXISTS (SELECT 1 FROM scans WHERE sampleId = samples.id)
      ORDER BY lastScanAt DESC, id DESC LIMIT 1`,
    benchId,
  );
}
