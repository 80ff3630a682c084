import { FIRST_EDITION } from '../../../src-shared/formats/edition.ts';
import type { ResultInputs, ScreeningJob, StoredScan } from '../../analysis/screening/screening-job.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import { getControl } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import { getReading, isHeld } from '../../store/readings.ts';
import type { ResultRow } from '../../store/results.ts';
import type { SampleRow } from '../../store/samples.ts';
import { countedScans, type ScanRow } from '../../store/scans.ts';
import { whyModelIsWithheld } from './model-fitness.ts';

export interface SampleJob extends ScreeningJob {
  sample: SampleRow;
  protocolId: number;
  /** The model that the sample stays with, even where this job may not use it. */
  assignedModelId: number | null;
}

function toStoredScan(db: Database, { id, readingId, replicate, sequence, time }: ScanRow): StoredScan {
  const { sha256, member, unit, technique, edition } = getReading(db, readingId);
  const scan = { id, replicate, sequence, time, member, readingId, sha256: sha256 ?? '', unit, technique };
  // Naming the first edition would make an older result's scans look changed.
  return edition === FIRST_EDITION ? scan : { ...scan, edition };
}

export function jobOfSample(db: Database, sample: SampleRow, unattended: boolean): SampleJob {
  const bench = getBench(db, sample.benchId);
  const protocolId = sample.protocolId ?? bench.protocolId;
  const protocol = getProtocol(db, protocolId);
  const assignedModelId = sample.protocolId === null ? bench.modelId : sample.modelId;
  const modelWithheld =
    assignedModelId === null ? null : whyModelIsWithheld(db, assignedModelId, sample, bench, protocol);
  // Being complete follows from the scans, so it cannot be what they are judged by.
  const isEnded = sample.closedBy !== null && sample.closedBy !== 'complete';
  const control = sample.controlId === null ? null : getControl(db, sample.controlId);
  return {
    sample,
    protocolId,
    assignedModelId,
    protocol,
    modelId: modelWithheld ? null : assignedModelId,
    inputs: {
      scans: countedScans(db, sample.id).map((scan) => toStoredScan(db, scan)),
      moreScans: isEnded ? 'never' : unattended ? 'no-repeats' : 'possible',
      held: isHeld(db, sample.id),
      modelWithheld,
      control: control ? { replicates: control.replicates, isBlank: control.kind === 'blank' } : undefined,
    },
  };
}

/** The very job that gave a stored result. */
export function jobOfResult(db: Database, { protocolId, modelId, inputs }: ResultRow): ScreeningJob {
  return { protocol: getProtocol(db, protocolId), modelId, inputs: JSON.parse(inputs) as ResultInputs };
}
