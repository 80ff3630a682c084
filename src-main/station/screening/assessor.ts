import type { SampleEvidence } from '../../../src-shared/quality/evidence.ts';
import { inspectorFor } from '../../../src-shared/quality/inspector.ts';
import { protocolOfTest } from '../../../src-shared/quality/shared-limits.ts';
import { assessScans } from '../../analysis/screening/assess-scans.ts';
import { STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement, saveAssessment } from '../../store/measurements.ts';
import { getModelLimits } from '../../store/models.ts';
import { getReading } from '../../store/readings.ts';
import type { Examinations } from '../intake/examinations.ts';
import { advanceMeasurement } from '../samples/measurement-state.ts';
import { updateSample } from '../samples/sample-state.ts';
import { inSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';
import { jobOfMeasurement, type MeasurementJob } from './jobs.ts';

/** False, and nothing is done, where the measurement has changed since the job was made: it is then still due. */
export function recordAssessment(db: Database, job: MeasurementJob, evidence: SampleEvidence): boolean {
  const measurement = getMeasurement(db, job.measurement.id);
  if (measurement.revision !== job.measurement.revision) return false;
  const [{ inputs, protocol }] = job.tests;
  const { control } = inputs;
  saveAssessment(db, measurement, evidence, control?.replicates ?? protocol.replicates.target);
  const facts = { isControl: control !== undefined, wasRequested: measurement.repeatReason !== null };
  advanceMeasurement(db, STATION_ACTOR, measurement, { type: 'assessed', evidence, ...facts });
  return true;
}

/**
 * Says whether a measurement is sound and complete, in this process and with no model. Screening says the same along with
 * each result, so this is for whoever cannot wait for it.
 */
export class Assessor {
  readonly #db: Database;
  readonly #writer: Writer;
  readonly #examinations: Examinations;

  constructor(db: Database, writer: Writer, examinations: Examinations) {
    this.#db = db;
    this.#writer = writer;
    this.#examinations = examinations;
  }

  async assess(measurementId: number): Promise<void> {
    const db = this.#db;
    const measurement = getMeasurement(db, measurementId);
    if (measurement.assessedRevision === measurement.revision) return;
    const job = jobOfMeasurement(db, measurement);
    const [{ protocol: assay, modelId, inputs }] = job.tests;
    const model = modelId === null ? null : { qualityLimits: getModelLimits(db, modelId) };
    const protocol = protocolOfTest(assay, model, inputs.sharedLimits);
    const inspect = inspectorFor(protocol);
    // Inspections are remembered, so making them a scan at a time keeps the window free.
    const scans = await inSlices(inputs.scans, async (scan) => {
      const spectrum = await this.#examinations.spectrumOf(getReading(db, scan.readingId));
      inspect(spectrum);
      return { ...scan, spectrum };
    });
    const { evidence } = assessScans(protocol, scans, inputs);
    this.#writer.changeInStream(() => recordAssessment(db, job, evidence) && updateSample(db, measurement.sampleId));
  }
}
