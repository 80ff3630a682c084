import { min } from 'd3-array';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { type AxisCorrection, correctionFor } from '../../../src-shared/standards/axis-correction.ts';
import type { JudgedCheck } from '../../../src-shared/standards/judge-checks.ts';
import { STANDARDS } from '../../../src-shared/standards/standards.ts';
import { getBench, isOfCommandLine } from '../../store/benches.ts';
import { getCohort } from '../../store/cohorts.ts';
import type { Database } from '../../store/database.ts';
import type { Measurement } from '../../store/measurements.ts';
import { getModel } from '../../store/models.ts';
import { getSample } from '../../store/samples.ts';
import { countedScans } from '../../store/scans.ts';
import { judgedChecks } from './judged-checks.ts';

/**
 * When the instruments had the axes that a model expects. A cohort of the station's own samples says; for any other
 * the nearest thing known is the day on which the model came. With no model, and on the command line, it is the first check's.
 */
export function axisTimeOf(db: Database, modelId: number | null): number {
  if (modelId === null) return 0;
  const { origin, createdAt, assayId, transfer } = getModel(db, modelId);
  if (isOfCommandLine(db, assayId)) return 0;
  return (origin && (transfer ? origin : getCohort(db, origin.cohortId)).axisAt) ?? createdAt;
}

/** A simulated check never moves a real sample. */
export const checksFor = (checks: readonly JudgedCheck[], { technique }: Protocol, simulated: boolean): JudgedCheck[] =>
  checks.filter((check) => STANDARDS[check.standard].technique === technique && check.simulated === simulated);

/** `checks` stand in for the instrument's own, to see what a decision would change. */
export function correctionOf(
  db: Database,
  { id, sampleId, benchId, startedAt }: Measurement,
  protocol: Protocol,
  axisAt: () => number,
  checks = judgedChecks(db, getBench(db, benchId).instrumentId),
): AxisCorrection | undefined {
  if (checks.length === 0) return undefined;
  const firstScanId = min(countedScans(db, id), (scan) => scan.id) ?? 0;
  const own = checksFor(checks, protocol, getSample(db, sampleId).simulated === 1);
  return correctionFor(own, { startedAt, firstScanId }, axisAt(), protocol.range) ?? undefined;
}
