import { disagree } from '../../../src-shared/identifiers.ts';
import {
  type EndedBy,
  type MeasurementEffect,
  type MeasurementEvent,
  isOpen,
  nextMeasurement,
} from '../../../src-shared/lifecycle/measurement.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { markDue, type Measurement, measurementsOfSample, saveMeasurementState } from '../../store/measurements.ts';
import { finishPlacement, placementAt, placementsOf } from '../../store/placements.ts';
import { identityOfSample } from '../../store/samples.ts';
import { updateSample } from './sample-state.ts';

/** Its ID may be on the bench although its scans came by another way, such as the Inbox. */
function clearBench(db: Database, { id, sampleId, benchId, touchedAt }: Measurement): void {
  for (const placement of placementsOf(db, id)) finishPlacement(db, placement.id);
  const present = placementAt(db, benchId, Date.now());
  if (present?.measurementId !== null || present.placedAt > touchedAt) return;
  const { patient, sample } = identityOfSample(db, sampleId);
  if (!disagree(present.patient, patient) && !disagree(present.sampleName, sample)) finishPlacement(db, present.id);
}

const EFFECTS: Record<MeasurementEffect, (db: Database, measurement: Measurement) => void> = {
  'clear-bench': clearBench,
  'assess-again': (db, { id }) => markDue(db, id),
};

/** Nothing else writes a measurement's state. Call `updateSample` afterwards. */
export function advanceMeasurement(
  db: Database,
  actor: string,
  measurement: Measurement,
  event: MeasurementEvent,
): void {
  const { id, state: before } = measurement;
  const { state, effects } = nextMeasurement(before, event);
  saveMeasurementState(db, id, state);
  if (isOpen(state) !== isOpen(before)) {
    const action = isOpen(state) ? 'measurement.reopened' : 'measurement.closed';
    appendAudit(db, actor, { action, subject: `measurement ${id}`, after: state });
  }
  for (const effect of effects) EFFECTS[effect](db, measurement);
}

/** No more scans will come for any of the sample's measurements. */
export function endMeasurements(db: Database, actor: string, sampleId: number, by: EndedBy): void {
  for (const measurement of measurementsOfSample(db, sampleId)) {
    advanceMeasurement(db, actor, measurement, { type: 'ended', by });
  }
  updateSample(db, sampleId);
}
