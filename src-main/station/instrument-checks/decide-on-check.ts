import type { CheckChange, DecisionPreview } from '../../../src-shared/api/instrument-checks.ts';
import type { ParsedInput } from '../../../src-shared/api/contract.ts';
import { outcomeOf } from '../../../src-shared/api/samples.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { effectOf } from '../../../src-shared/standards/axis-correction.ts';
import { type CheckDecision, judgeChecks } from '../../../src-shared/standards/judge-checks.ts';
import { appendAudit } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { getCheckRow, insertCheckDecision, measurementsAfterScan } from '../../store/instrument-checks.ts';
import { getMeasurement, markDue, type Measurement } from '../../store/measurements.ts';
import { getTest } from '../../store/tests.ts';
import { summaryOf } from '../samples/summaries.ts';
import { jobOfMeasurement, type TestJob } from '../screening/jobs.ts';
import type { Screening } from '../screening/screening.ts';
import { inSlices } from '../transactions/in-slices.ts';
import type { Writer } from '../transactions/writer.ts';
import { axisTimeOf, correctionOf } from './corrections.ts';
import { judgedChecks } from './judged-checks.ts';

type Proposal = ParsedInput<'checks.previewDecision'>;

type MovedJob = TestJob & { measurement: Measurement };

const MOST_PREVIEWED = 200;

/** The measurements that a decision may move, newest first, and the job that each test which does move would then have. */
function consequencesOf(
  db: Database,
  { id, decision }: Proposal,
): { candidates: () => number[]; affect: (measurementId: number) => MovedJob[] } {
  const { instrumentId, fault } = getCheckRow(db, id);
  const checks = judgedChecks(db, instrumentId);
  const { verdict, causes } = checks.find((check) => check.id === id) ?? {};
  if (verdict === decision) throw new Refusal(`This check is ${decision} already.`);
  if (decision === 'accepted' && fault !== null) throw new Refusal(`This check cannot be used. ${causes?.join(' ')}`);
  const proposed: CheckDecision = { decision, at: Date.now(), actor: '', reason: '' };
  const after = judgeChecks(checks.map((check) => (check.id === id ? { ...check, decision: proposed } : check)));
  return {
    // As a model's reference, a check also bears on samples from before it.
    candidates: () => measurementsAfterScan(db, instrumentId, checks[0].lastScanId),
    affect: (measurementId) => {
      const { measurement, tests } = jobOfMeasurement(db, getMeasurement(db, measurementId));
      return tests.flatMap((job) => {
        const axisAt = (): number => axisTimeOf(db, job.modelId);
        const [was, is] = [job.inputs.axisCorrection, correctionOf(db, measurement, job.protocol, axisAt, after)];
        const inputs = { ...job.inputs, axisCorrection: is };
        return effectOf(was) === effectOf(is) ? [] : [{ ...job, measurement, inputs }];
      });
    },
  };
}

async function movedBy(db: Database, proposal: Proposal): Promise<MovedJob[]> {
  const { candidates, affect } = consequencesOf(db, proposal);
  return (await inSlices(candidates(), affect)).flat();
}

export async function previewDecision(
  db: Database,
  screening: Screening,
  proposal: Proposal,
): Promise<DecisionPreview> {
  const reported = (await movedBy(db, proposal))
    .map((job) => ({ job, test: getTest(db, job.testId) }))
    .filter(({ job, test }) => test.measurementId === job.measurement.id && test.resultId !== null);
  const released = reported.filter(({ test }) => test.review === 'released');
  const inOrder = [...released, ...reported.filter(({ test }) => test.review !== 'released')];
  const changes: CheckChange[] = [];
  // One at a time, so that the sample on the bench never waits behind them.
  for (const { job } of inOrder.slice(0, MOST_PREVIEWED)) {
    const { outcome, evidence } = await screening.tryOut(job);
    const summary = summaryOf(db, job.measurement.sampleId);
    const test = summary.tests.find(({ testId }) => testId === job.testId);
    const { id, patient, name, assay, review, isControl, ...before } = { ...summary, ...test };
    changes.push({
      sample: { id, patient, name, review, isControl },
      test: summary.tests.length > 1 ? assay : null,
      before: outcomeOf(before),
      after: outcome,
      correction: evidence.axisCorrection ?? null,
    });
  }
  return { total: reported.length, released: released.length, changes };
}

export async function decideOnCheck(
  db: Database,
  writer: Writer,
  actor: string,
  { reason, released, ...proposal }: ParsedInput<'checks.decide'>,
): Promise<void> {
  const { id, decision } = proposal;
  const { instrumentId } = getCheckRow(db, id);
  const [checks, [newest = 0]] = [judgedChecks(db, instrumentId), consequencesOf(db, proposal).candidates()];
  const moved = await movedBy(db, proposal);
  writer.change(() => {
    const { candidates, affect } = consequencesOf(db, proposal);
    const begunSince = candidates().filter((measurementId) => measurementId > newest);
    const jobs = [...moved, ...begunSince.flatMap(affect)];
    const signed = jobs.filter(({ testId, measurement }) => {
      const { review, measurementId } = getTest(db, testId);
      return review === 'released' && measurementId === measurement.id;
    });
    if (signed.length !== released || judgedChecks(db, instrumentId) !== checks) {
      throw new Refusal('What this would change is no longer as it was shown, so nothing was done. Look at it again.');
    }
    insertCheckDecision(db, id, { decision, at: Date.now(), actor, reason });
    for (const { measurement } of jobs) markDue(db, measurement.id);
    const after = { decision, sampleIds: [...new Set(jobs.map(({ measurement }) => measurement.sampleId))] };
    appendAudit(db, actor, { action: `check.${decision}`, subject: `check ${id}`, after, reason });
  });
}
