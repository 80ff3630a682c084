import { FIRST_EDITION } from '../../../src-shared/formats/edition.ts';
import type { ResultInputs, ScreeningJob, StoredScan } from '../../analysis/screening/screening-job.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import { getControl } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import type { Measurement } from '../../store/measurements.ts';
import { getReading, isHeld } from '../../store/readings.ts';
import type { ResultRow } from '../../store/results.ts';
import { getSample } from '../../store/samples.ts';
import { countedScans, type ScanRow } from '../../store/scans.ts';
import { pinnedModel, testOfSample } from '../../store/tests.ts';
import { axisTimeOf, correctionOf } from '../instrument-checks/corrections.ts';
import { whyModelIsWithheld } from './model-fitness.ts';
import { referenceRangeOf } from './reference-range.ts';

export interface MeasurementJob extends ScreeningJob {
  measurement: Measurement;
  testId: number;
  protocolId: number;
  /** The model that the measurement stays with, even where this job may not use it. */
  assignedModelId: number | null;
}

function toStoredScan(db: Database, { id, readingId, replicate, sequence, time }: ScanRow): StoredScan {
  const { sha256, member, unit, technique, edition } = getReading(db, readingId);
  const scan = { id, replicate, sequence, time, member, readingId, sha256: sha256 ?? '', unit, technique };
  // Naming the first edition would make an older result's scans look changed.
  return edition === FIRST_EDITION ? scan : { ...scan, edition };
}

/** `modelId` takes the place of the model that it would have. */
export function jobOfMeasurement(db: Database, measurement: Measurement, modelId?: number): MeasurementJob {
  const { id, sampleId, benchId, state } = measurement;
  const [sample, bench, testId] = [getSample(db, sampleId), getBench(db, benchId), testOfSample(db, sampleId).id];
  const protocolId = measurement.protocolId ?? bench.protocolId;
  const protocol = getProtocol(db, protocolId);
  const pinned = modelId ?? pinnedModel(db, testId, id);
  const assignedModelId = pinned === undefined ? bench.modelId : pinned;
  const modelWithheld =
    assignedModelId === null ? null : whyModelIsWithheld(db, assignedModelId, sample, bench, protocol);
  const control = sample.controlLotId === null ? null : getControl(db, sample.controlLotId);
  return {
    measurement,
    testId,
    protocolId,
    assignedModelId,
    protocol,
    modelId: modelWithheld ? null : assignedModelId,
    inputs: {
      scans: countedScans(db, id).map((scan) => toStoredScan(db, scan)),
      // Being complete follows from the scans, so it cannot be what they are judged by.
      moreScans: state.kind === 'ended' ? 'never' : bench.isCommandLine ? 'no-repeats' : 'possible',
      held: isHeld(db, sampleId),
      modelWithheld,
      control: control ? { replicates: control.replicates, isBlank: control.kind === 'blank' } : undefined,
      referenceRange: control ? undefined : referenceRangeOf(db, testId),
      axisCorrection: correctionOf(db, measurement, protocol, () =>
        axisTimeOf(db, modelWithheld ? null : assignedModelId),
      ),
    },
  };
}

/** The very job that gave a stored result. */
export function jobOfResult(db: Database, { protocolId, modelId, inputs }: ResultRow): ScreeningJob {
  return { protocol: getProtocol(db, protocolId), modelId, inputs: JSON.parse(inputs) as ResultInputs };
}
