import { identifierKey } from '../../../src-shared/identifiers.ts';
import type { Cohort } from '../../../src-shared/learn/cohort.ts';
import { type Model, parseModel } from '../../../src-shared/learn/model.ts';
import { parentChannel } from '../processes/channel.ts';
import { connect } from '../processes/rpc.ts';
import { learningCurve, permute, type Progress, train, transfer, validateAsPaper } from '../training/training.ts';
import { describeModel } from './describe-model.ts';
import type { JobOutcome, JobRequest, WorkbenchStore } from './requests.ts';
import { runTest } from './test-job.ts';

const REPORT_MS = 400;

let reported = { stage: '', at: 0 };

function onProgress(progress: Progress): void {
  if (progress.stage === reported.stage && performance.now() - reported.at < REPORT_MS) return;
  reported = { stage: progress.stage, at: performance.now() };
  void parent.reportProgress.asEvent(progress);
}

function asDraft(model: Model, { rows }: Cohort): JobOutcome {
  const patientKeys = [...new Set(rows.map(({ patient }) => identifierKey(patient)))];
  return { answer: null, trained: { ...describeModel(model), patientKeys } };
}

const calls = {
  async run(cohort: Cohort, request: JobRequest): Promise<JobOutcome> {
    switch (request.kind) {
      case 'train':
        return asDraft(await train(cohort, request.recipe, { ...request, onProgress }), cohort);
      case 'transfer': {
        const model = parseModel(await parent.modelText(request.modelId));
        const standards = await parent.wholeCohort(request.standards.partsKey);
        return asDraft(await transfer(cohort, model, standards, { ...request, onProgress }), cohort);
      }
      case 'permutation': {
        const answer = await permute(cohort, request.recipe, { ...request, onProgress });
        const figure = `p = ${answer.pValue.toPrecision(2)}, from ${request.permutations} shuffles.`;
        return { answer, finding: [figure, ...answer.warnings].join(' ') };
      }
      case 'learning-curve':
        return { answer: await learningCurve(cohort, request.recipe, { onProgress }) };
      case 'paper':
        return { answer: await validateAsPaper(cohort, request.recipe, { onProgress }) };
      case 'test': {
        const model = parseModel(await parent.modelText(request.modelId));
        return runTest(model, cohort, request, (fraction) => onProgress({ stage: 'Screening', fraction }));
      }
    }
  },
};

/** A job has a thread of its own, which can be stopped at any moment and leaves the process free for exploring. */
export type JobCalls = typeof calls;

type JobStore = Pick<WorkbenchStore, 'modelText' | 'reportProgress'> & { wholeCohort(partsKey: string): Cohort };

const parent = connect<JobStore>(parentChannel(), calls);
