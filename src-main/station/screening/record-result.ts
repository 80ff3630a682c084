import type { Verdict } from '../../analysis/screening/screening-job.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { spendPlacements } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import {
  dropWaitingResultsExcept,
  insertResult,
  latestVersion,
  resultDigest,
  type ResultRow,
  toOutcomeColumns,
} from '../../store/results.ts';
import { getSample, updateSample } from '../../store/samples.ts';
import { closeSample } from '../samples/close-sample.ts';
import { VERSION } from '../version.ts';
import type { SampleJob } from './jobs.ts';

type NewResult = Omit<ResultRow, 'id' | 'version'>;

const scansNamedBy = ({ inputs }: NewResult): string =>
  JSON.stringify((JSON.parse(inputs) as SampleJob['inputs']).scans);

/** Closing a sample, or a hold that came and went, is no reason for a new version. */
function saysTheSame(a: NewResult, b: NewResult): boolean {
  const fields = ['status', 'call', 'probabilities', 'reasons', 'modelId', 'protocolId'] as const;
  return fields.every((field) => a[field] === b[field]) && scansNamedBy(a) === scansNamedBy(b);
}

function saveResult(db: Database, result: NewResult): number {
  if (result.status === 'waiting') return insertResult(db, { ...result, version: null }).id;
  const latest = latestVersion(db, result.sampleId);
  if (latest && saysTheSame(latest, result)) return latest.id;
  const saved = insertResult(db, { ...result, version: (latest?.version ?? 0) + 1 });
  const { sampleId, version, status, call } = saved;
  appendAudit(db, STATION_ACTOR, {
    action: 'result.recorded',
    subject: `result ${saved.id}`,
    after: { sampleId, version, status, call, digest: resultDigest(saved) },
  });
  return saved.id;
}

/** Does nothing where the sample has changed since the job was made: it is then still in the queue. */
export function recordResult(db: Database, job: SampleJob, { outcome, evidence }: Verdict): void {
  const { id, revision, closedBy, controlId, decision } = getSample(db, job.sample.id);
  if (revision !== job.sample.revision) return;
  const resultId = saveResult(db, {
    ...toOutcomeColumns(outcome),
    sampleId: id,
    createdAt: Date.now(),
    replicatesPassed: evidence.replicates.filter(({ state }) => state === 'passed').length,
    replicatesWanted: job.inputs.control?.replicates ?? job.protocol.replicates.target,
    modelId: job.modelId,
    protocolId: job.protocolId,
    software: VERSION,
    inputs: JSON.stringify(job.inputs),
    evidence: JSON.stringify(evidence),
  });
  const pinned = outcome.status === 'waiting' ? {} : { protocolId: job.protocolId, modelId: job.assignedModelId };
  updateSample(db, id, { resultId, screenedRevision: revision, ...pinned });
  dropWaitingResultsExcept(db, id, resultId);

  // A specimen that is being measured again goes back to the manager.
  const isBack = decision === 'rejected' ? closedBy === null : job.inputs.scans.length > 0 || closedBy !== null;
  if (isBack) updateSample(db, id, { repeatReason: null, decision: decision === 'released' ? decision : 'pending' });

  const hasFailed = evidence.verdict === 'invalid' && evidence.replicates.every(({ state }) => state !== 'measuring');
  // A control's run never opens again, whatever becomes of its scans: its repeat is a new run.
  if (evidence.complete || (hasFailed && controlId !== null)) closeSample(db, STATION_ACTOR, id, 'complete');
  else if (closedBy === 'complete' && controlId === null) updateSample(db, id, { closedBy: null });
  // The operator may well move on, and the next patient's scans must not be taken for this one's repeat.
  if (hasFailed) spendPlacements(db, id);
}
