import type { BenchGlance, Placement } from '../../../src-shared/api/bench.ts';
import type { Instruction, SampleEvidence } from '../../../src-shared/quality/evidence.ts';
import type { Protocol } from '../../../src-shared/quality/protocol.ts';
import { getProtocol } from '../../store/assays.ts';
import { type Bench, listWatchedBenches, placementAt, type PlacementRow, wasPlaced } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getPatient } from '../../store/patients.ts';
import { anyWaitingBetween, isHeld } from '../../store/readings.ts';
import { getSample, lastMeasuredSample, type SampleRow } from '../../store/samples.ts';
import { stationSettings } from '../../store/settings.ts';
import { candidateSamples } from '../intake/choose-sample.ts';
import { labelOf } from '../intake/decision.ts';
import { controlInstruction } from '../quality/control-instruction.ts';
import { evidenceOf } from '../samples/sample-detail.ts';

/** A scan is overdue after this many of the usual intervals. */
const OVERDUE_INTERVALS = 2;
/** A file that has waited longer than this is no longer what the operator has just measured. */
const RECENT_MS = 15 * 60_000;

export interface BenchState {
  glance: BenchGlance;
  protocol: Protocol;
  placement: Placement | null;
  sampleId: number | null;
}

/** The sample that scans made under this placement would join, or have to be asked about. */
function sampleOfPlacement(db: Database, placement: PlacementRow): SampleRow | undefined {
  if (placement.sampleId !== null) return getSample(db, placement.sampleId);
  const identity = { patient: placement.patient, sample: placement.sampleName };
  const [sample] = candidateSamples(db, stationSettings(db), placement.benchId, identity, placement.placedAt);
  // A control that is measured again is a new run.
  return sample?.controlId && sample.closedBy ? undefined : sample;
}

function instructionFor(
  db: Database,
  bench: Bench,
  placement: PlacementRow | undefined,
  sample: SampleRow | undefined,
  evidence: SampleEvidence | null,
): Instruction {
  if (db.isReadOnly) return { tone: 'wait', text: 'This is a backup. Close it before you measure' };
  if (placement && sample?.closedBy) {
    return { tone: 'repeat', text: 'Measured already. Is this a repeat, or a new specimen?' };
  }
  const lastEvent = Math.max(placement?.placedAt ?? 0, sample?.lastScanAt ?? 0, Date.now() - RECENT_MS);
  if (anyWaitingBetween(db, bench.id, lastEvent + 1, Date.now())) {
    return { tone: 'repeat', text: 'The last scan could not be filed. Look in the Inbox' };
  }
  if (sample && isHeld(db, sample.id)) {
    return { tone: 'repeat', text: 'Held: one scan arrived under two names. Decide in the Inbox' };
  }
  const aboutControl = sample && controlInstruction(db, sample);
  if (aboutControl) return aboutControl;
  if (evidence && evidence.replicates.length > 0) {
    const needsBarcode = !placement && evidence.verdict === 'invalid' && sample?.closedBy === null;
    const { tone, text } = evidence.instruction;
    return { tone, text: needsBarcode && wasPlaced(db, sample.id) ? `${text}. Scan its ID first` : text };
  }
  return { tone: 'next', text: placement ? 'Load replicate 1 and start measuring' : 'Ready for the first sample' };
}

export function benchState(db: Database, bench: Bench): BenchState {
  const protocol = getProtocol(db, bench.protocolId);
  const placement = placementAt(db, bench.id, Date.now());
  const sample = placement ? sampleOfPlacement(db, placement) : lastMeasuredSample(db, bench.id);
  const evidence = sample ? evidenceOf(db, sample) : null;
  const identity = placement
    ? { patient: placement.patient, sample: placement.sampleName }
    : sample && { patient: getPatient(db, sample.patientId).patient, sample: sample.name };
  const isMidSeries = sample?.closedBy === null && evidence?.replicates.some(({ state }) => state === 'measuring');
  const interval = protocol.secondsBetweenScans;
  return {
    protocol,
    sampleId: sample?.id ?? null,
    placement: placement
      ? {
          patient: placement.patient,
          sample: placement.sampleName,
          placedAt: placement.placedAt,
          expiresAt: placement.endsAt,
          asksRepeatOrNew: Boolean(sample?.closedBy),
        }
      : null,
    glance: {
      id: bench.id,
      assayId: bench.assayId,
      assay: bench.assay,
      instrument: bench.instrument,
      label: identity ? labelOf(identity) : null,
      instruction: instructionFor(db, bench, placement, sample, evidence),
      overdueAt: isMidSeries && interval !== null ? sample.touchedAt + OVERDUE_INTERVALS * interval * 1000 : null,
    },
  };
}

/** Whether any bench has a sample on it, or one that is partway through its scans. */
export function isMeasuring(db: Database): boolean {
  const since = Date.now() - stationSettings(db).benchTimeoutMinutes * 60_000;
  return listWatchedBenches(db).some((bench) => {
    const sample = lastMeasuredSample(db, bench.id);
    const isUnderWay =
      sample?.closedBy === null && sample.lastScanAt > since && evidenceOf(db, sample)?.verdict === 'waiting';
    return isUnderWay || placementAt(db, bench.id, Date.now()) !== undefined;
  });
}
