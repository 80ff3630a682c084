import { min } from 'd3-array';
import type { Signature } from '../../../src-shared/api/signatures.ts';
import type { ResultInputs } from '../../analysis/screening/screening-job.ts';
import {
  conclusionOf,
  type Particulars,
  type ReportedResult,
  type ReportedSample,
} from '../../export/reported-sample.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getPatient } from '../../store/patients.ts';
import { assayWording, signedParticulars } from '../../store/reports.ts';
import { getResult, type ResultRow, resultVersions } from '../../store/results.ts';
import { countedSpan } from '../../store/review.ts';
import { getSample, type SampleRow } from '../../store/samples.ts';
import { labDetails } from '../../store/settings.ts';
import { getSignature, signaturesOfSample } from '../../store/signatures.ts';
import { findingFor, LOCAL_CODES } from './wording.ts';

function reportedResult(db: Database, sampleId: number, resultId: number | null): ReportedResult | null {
  const result = resultVersions(db, sampleId).find(({ id }) => id === resultId);
  if (!result) return null;
  const { replicatesPassed, replicatesWanted } = getResult(db, result.id);
  return { ...result, replicatesPassed, replicatesWanted };
}

/** By the result's own scans: the sample's first may be one that a repeat has discarded. */
function measuredAt(db: Database, sample: SampleRow, result: ResultRow | null): number {
  const scans = result ? (JSON.parse(result.inputs) as ResultInputs).scans : [];
  return min(scans, ({ time }) => time) ?? countedSpan(db, sample.id)?.first ?? sample.firstScanAt;
}

export function presentParticulars(db: Database, sample: SampleRow, resultId: number | null): Particulars {
  const { assayId, assay, instrument, protocolId } = getBench(db, sample.benchId);
  const wording = assayWording(db, assayId);
  const result = resultId === null ? null : getResult(db, resultId);
  const call = result?.call ?? null;
  return {
    lab: labDetails(db),
    test: {
      name: wording.testName || assay,
      code: wording.testCode || `AMIDE-${assayId}`,
      codeSystem: (wording.testCode && wording.codeSystem) || LOCAL_CODES,
    },
    assay,
    specimen: getProtocol(db, sample.protocolId ?? protocolId).specimen,
    sample: sample.name,
    instrument,
    measuredAt: measuredAt(db, sample, result),
    simulated: sample.simulated === 1,
    finding: call === null ? null : findingFor(wording, call),
  };
}

function asSigned(db: Database, signature: Signature): Omit<ReportedSample, 'earlier' | 'overtakenBy'> {
  const { id, sampleId, resultId, patient, patientName, secondId, birthDate } = signature;
  const particulars = JSON.parse(signedParticulars(db, id)) as Particulars;
  const result = reportedResult(db, sampleId, resultId);
  return { ...particulars, sampleId, patient, patientName, secondId, birthDate, result, signature };
}

export function signedReport(db: Database, signature: Signature): ReportedSample {
  const [latest] = signaturesOfSample(db, signature.sampleId);
  const { reviewState } = getSample(db, signature.sampleId);
  const earlier = signature.amendsId === null ? null : getSignature(db, signature.amendsId);
  return {
    ...asSigned(db, signature),
    earlier: earlier && { signature: earlier, conclusion: conclusionOf(asSigned(db, earlier)) },
    overtakenBy: latest.id !== signature.id ? latest : reviewState === signature.decision ? null : 'unsigned-change',
  };
}

function unsignedReport(db: Database, sample: SampleRow): ReportedSample {
  const { patient, name: patientName, secondId, birthDate } = getPatient(db, sample.patientId);
  return {
    ...presentParticulars(db, sample, sample.resultId),
    ...{ sampleId: sample.id, patient, patientName, secondId, birthDate },
    result: reportedResult(db, sample.id, sample.resultId),
    signature: null,
    earlier: null,
    overtakenBy: null,
  };
}

/** What was last signed for each patient's sample or, where nothing was, how it stands now. */
export function latestReports(db: Database, sampleIds: number[]): ReportedSample[] {
  return [...new Set(sampleIds)]
    .map((id) => getSample(db, id))
    .filter(({ controlId }) => controlId === null)
    .map((sample) =>
      sample.signatureId === null ? unsignedReport(db, sample) : signedReport(db, getSignature(db, sample.signatureId)),
    );
}
