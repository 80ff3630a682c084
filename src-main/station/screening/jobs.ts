import { FIRST_EDITION } from '../../../src-shared/formats/edition.ts';
import type { Limits } from '../../../src-shared/quality/limits.ts';
import { withRefinedLimits } from '../../../src-shared/quality/model-protocol.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { strictestLimits } from '../../../src-shared/quality/shared-limits.ts';
import type { ResultInputs, ScreeningJob, StoredScan } from '../../analysis/screening/screening-job.ts';
import { getAssay, getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import { getControl } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement, type Measurement } from '../../store/measurements.ts';
import { getModelLimits } from '../../store/models.ts';
import { getReading, isHeld } from '../../store/readings.ts';
import type { ResultRow } from '../../store/results.ts';
import { getSample } from '../../store/samples.ts';
import { countedScans, type ScanRow } from '../../store/scans.ts';
import { pinnedModel, type Test, testsOfSample } from '../../store/tests.ts';
import { axisTimeOf, correctionOf } from '../instrument-checks/corrections.ts';
import { whyModelIsWithheld } from './model-fitness.ts';
import { referenceRangeOf } from './reference-range.ts';

export interface TestJob extends ScreeningJob {
  testId: number;
  /** The model that the test stays with, even where this job may not use it. */
  assignedModelId: number | null;
}

export interface MeasurementJob {
  measurement: Measurement;
  protocolId: number;
  /** The first of them also judges the measurement. */
  tests: TestJob[];
}

function toStoredScan(db: Database, { id, readingId, replicate, sequence, time }: ScanRow): StoredScan {
  const { sha256, member, unit, technique, edition } = getReading(db, readingId);
  const scan = { id, replicate, sequence, time, member, readingId, sha256: sha256 ?? '', unit, technique };
  // Naming the first edition would make an older result's scans look changed.
  return edition === FIRST_EDITION ? scan : { ...scan, edition };
}

/** Once a measurement has had a result they stay, so that one assay's new model never changes another's answer. */
function sharedLimitsOf(
  db: Database,
  measurement: Measurement,
  protocol: Protocol,
  modelIds: (number | null)[],
): Limits | undefined {
  const { protocolId, sharedLimits } = measurement;
  if (protocolId !== null) return sharedLimits === null ? undefined : (JSON.parse(sharedLimits) as Limits);
  const inUse = modelIds.filter((id) => id !== null);
  if (modelIds.length === 1 || inUse.length === 0) return undefined;
  return strictestLimits(
    inUse.map((id) => withRefinedLimits(protocol, { qualityLimits: getModelLimits(db, id) }).limits),
  );
}

/** `instead` gives one test another model than it would have. */
export function jobOfMeasurement(
  db: Database,
  measurement: Measurement,
  instead?: { testId: number; modelId: number },
): MeasurementJob {
  const { id, sampleId, benchId, state } = measurement;
  const [sample, bench] = [getSample(db, sampleId), getBench(db, benchId)];
  const protocolId = measurement.protocolId ?? bench.protocolId;
  const protocol = getProtocol(db, protocolId);
  const control = sample.controlLotId === null ? null : getControl(db, sample.controlLotId);
  const tests = testsOfSample(db, sampleId).map(({ id: testId, assayId }) => {
    const pinned = testId === instead?.testId ? instead.modelId : pinnedModel(db, testId, id);
    const assignedModelId = pinned === undefined ? getAssay(db, assayId).modelId : pinned;
    const modelWithheld =
      assignedModelId === null ? null : whyModelIsWithheld(db, assignedModelId, sample, bench, protocol);
    return { testId, assignedModelId, modelWithheld, modelId: modelWithheld ? null : assignedModelId };
  });
  const shared = {
    scans: countedScans(db, id).map((scan) => toStoredScan(db, scan)),
    // Being complete follows from the scans, so it cannot be what they are judged by.
    moreScans: state.kind === 'ended' ? 'never' : bench.isCommandLine ? 'no-repeats' : 'possible',
    held: isHeld(db, sampleId),
    control: control ? { replicates: control.replicates, isBlank: control.kind === 'blank' } : undefined,
    sharedLimits: sharedLimitsOf(
      db,
      measurement,
      protocol,
      tests.map(({ modelId }) => modelId),
    ),
  } as const;
  return {
    measurement,
    protocolId,
    tests: tests.map(({ modelWithheld, ...test }, place) => ({
      ...test,
      protocol,
      inputs: {
        ...shared,
        modelWithheld,
        isSettled: place > 0 || undefined,
        referenceRange: control ? undefined : referenceRangeOf(db, test.testId),
        axisCorrection: correctionOf(db, measurement, protocol, () => axisTimeOf(db, test.modelId)),
      },
    })),
  };
}

/** The job that a test would have on its reported measurement, with this model. */
export function jobUnderModel(db: Database, { id: testId, sampleId, measurementId }: Test, modelId: number): TestJob {
  const { tests } = jobOfMeasurement(db, getMeasurement(db, measurementId), { testId, modelId });
  return tests[testsOfSample(db, sampleId).findIndex(({ id }) => id === testId)];
}

/** The very job that gave a stored result. */
export function jobOfResult(db: Database, { protocolId, modelId, inputs }: ResultRow): ScreeningJob {
  return { protocol: getProtocol(db, protocolId), modelId, inputs: JSON.parse(inputs) as ResultInputs };
}
