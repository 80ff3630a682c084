import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import { madeUpCode } from '../../../src-shared/made-up-code.ts';
import type { Signature } from '../../../src-shared/api/signatures.ts';
import {
  conclusionOf,
  type Particulars,
  type ReportedResult,
  type ReportedSample,
} from '../../export/reported-sample.ts';
import { getAssay, getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getMeasurement } from '../../store/measurements.ts';
import { getPatient } from '../../store/patients.ts';
import { assayWording, signedParticulars } from '../../store/reports.ts';
import { getResult, resultVersions } from '../../store/results.ts';
import { getSample } from '../../store/samples.ts';
import { labDetails } from '../../store/settings.ts';
import { getSignature, signaturesOfTest } from '../../store/signatures.ts';
import { orderOfTest } from '../../store/test-orders.ts';
import { conditionOfSample } from '../../store/specimen-conditions.ts';
import { activeAmong, getTest, type Test, testsOfSample } from '../../store/tests.ts';
import { ControlHolds } from '../quality/control-holds.ts';
import { findingFor, LOCAL_CODES } from './wording.ts';

function reportedResult(db: Database, testId: number, resultId: number | null): ReportedResult | null {
  const result = resultVersions(db, testId).find(({ id }) => id === resultId);
  if (!result) return null;
  const { replicatesPassed, replicatesWanted } = getResult(db, result.id);
  return { ...result, replicatesPassed, replicatesWanted };
}

export function presentParticulars(db: Database, test: Test, resultId: number | null): Particulars {
  const [sample, measurement] = [getSample(db, test.sampleId), getMeasurement(db, test.measurementId)];
  const { instrument, protocolId } = getBench(db, measurement.benchId);
  const { id: assayId, name: assay } = getAssay(db, test.assayId);
  const wording = assayWording(db, assayId);
  const result = resultId === null ? null : getResult(db, resultId);
  const call = result?.call ?? null;
  return {
    lab: labDetails(db),
    test: {
      name: wording.testName || assay,
      code: wording.testCode || madeUpCode(assayId),
      codeSystem: (wording.testCode && wording.codeSystem) || LOCAL_CODES,
    },
    assay,
    specimen: getProtocol(db, measurement.protocolId ?? protocolId).specimen,
    condition: conditionOfSample(db, sample.id),
    sample: sample.name,
    instrument,
    measuredAt: measurement.startedAt,
    simulated: sample.simulated === 1,
    finding: call === null ? null : findingFor(wording, call),
    order: orderOfTest(db, test),
  };
}

function asSigned(
  db: Database,
  signature: Signature,
): Omit<ReportedSample, 'earlier' | 'overtakenBy' | 'isBeingRepeated' | 'doubts'> {
  const { id, sampleId, testId, resultId, patient, patientName, secondId, birthDate } = signature;
  const particulars = JSON.parse(signedParticulars(db, id)) as Particulars;
  const result = reportedResult(db, testId, resultId);
  return { ...particulars, sampleId, patient, patientName, secondId, birthDate, result, signature };
}

function doubtsAbout(db: Database, holds: ControlHolds, assayId: number, result: ReportedResult | null): string[] {
  return result ? holds.causesOfDoubt(getMeasurement(db, result.measurementId), assayId) : [];
}

export function signedReport(db: Database, signature: Signature, holds = new ControlHolds(db)): ReportedSample {
  const { signatureId: latestId, assayId, review, repeatId } = getTest(db, signature.testId);
  const earlier = signature.amendsId === null ? null : getSignature(db, signature.amendsId);
  const later = latestId !== null && latestId !== signature.id ? getSignature(db, latestId) : null;
  const report = asSigned(db, signature);
  return {
    ...report,
    earlier: earlier && { signature: earlier, conclusion: conclusionOf(asSigned(db, earlier)) },
    overtakenBy: later ?? (review === 'amended' ? 'unsigned-change' : null),
    isBeingRepeated: review === 'released' && repeatId !== null && isOpen(getMeasurement(db, repeatId).state),
    doubts: doubtsAbout(db, holds, assayId, report.result),
  };
}

/** The sample's report as it stood once this signature, and those made with it, were given. */
export function reportsAsOf(db: Database, { sampleId, signedAt, id }: Signature): ReportedSample[] {
  const holds = new ControlHolds(db);
  const byTest = testsOfSample(db, sampleId).map((test) => signaturesOfTest(db, test.id));
  const stands = (own: Signature[]): Signature | undefined =>
    own.find((one) => one.id === id) ?? own.find((one) => one.id < id || one.signedAt === signedAt);
  return byTest.flatMap((own) => stands(own) ?? []).map((signature) => signedReport(db, signature, holds));
}

function unsignedReport(db: Database, test: Test, holds: ControlHolds): ReportedSample {
  const { sampleId, resultId } = test;
  const { patient, name: patientName, secondId, birthDate } = getPatient(db, getSample(db, sampleId).patientId);
  const result = reportedResult(db, test.id, resultId);
  return {
    ...presentParticulars(db, test, resultId),
    ...{ sampleId, patient, patientName, secondId, birthDate, result },
    signature: null,
    earlier: null,
    overtakenBy: null,
    isBeingRepeated: false,
    doubts: doubtsAbout(db, holds, test.assayId, result),
  };
}

/** What was last signed for each patient's sample or, where nothing was, how it stands now. */
export function latestReports(db: Database, sampleIds: number[]): ReportedSample[] {
  const holds = new ControlHolds(db);
  return [...new Set(sampleIds)]
    .filter((id) => getSample(db, id).controlLotId === null)
    .flatMap((id) => activeAmong(db, testsOfSample(db, id)))
    .map((test) =>
      test.signatureId === null
        ? unsignedReport(db, test, holds)
        : signedReport(db, getSignature(db, test.signatureId), holds),
    );
}
