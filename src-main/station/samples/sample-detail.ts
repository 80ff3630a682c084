import type { SampleDetail, Scan } from '../../../src-shared/api/samples.ts';
import type { SampleEvidence } from '../../../src-shared/quality/evidence.ts';
import { withReplicates } from '../../../src-shared/quality/protocol.ts';
import { getProtocol } from '../../store/assays.ts';
import { getBench } from '../../store/benches.ts';
import { getControl } from '../../store/controls.ts';
import type { Database } from '../../store/database.ts';
import { readingsOfScan } from '../../store/readings.ts';
import { getResult, resultVersions } from '../../store/results.ts';
import { sampleSummary } from '../../store/sample-summaries.ts';
import { getSample, type SampleRow } from '../../store/samples.ts';
import { lastCorrection, type ScanRow, scansOfSample } from '../../store/scans.ts';
import { signaturesOfSample } from '../../store/signatures.ts';

function toScan(db: Database, { id, readingId, replicate, sequence, time, state }: ScanRow): Scan {
  const correction = lastCorrection(db, id);
  return {
    id,
    readingId,
    replicate,
    sequence,
    time,
    state,
    correction: correction ? { action: correction.action, reason: correction.reason } : null,
    files: readingsOfScan(db, id).map(({ path, format, sha256 }) => ({ path, format, sha256: sha256 ?? '' })),
  };
}

export function evidenceOf(db: Database, { resultId }: SampleRow): SampleEvidence | null {
  return resultId === null ? null : (JSON.parse(getResult(db, resultId).evidence) as SampleEvidence);
}

export function sampleDetail(db: Database, id: number): SampleDetail {
  const sample = getSample(db, id);
  const protocol = getProtocol(db, sample.protocolId ?? getBench(db, sample.benchId).protocolId);
  return {
    ...sampleSummary(db, id),
    protocol:
      sample.controlId === null ? protocol : withReplicates(protocol, getControl(db, sample.controlId).replicates),
    evidence: evidenceOf(db, sample),
    results: resultVersions(db, id),
    signatures: signaturesOfSample(db, id),
    scans: scansOfSample(db, id).map((scan) => toScan(db, scan)),
  };
}
