import { identifierKey } from '../../../src-shared/identifiers.ts';
import { type Cohort, listSome } from '../../../src-shared/learn/cohort.ts';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { type ModelTest, testModel } from '../../../src-shared/learn/validation/frozen-model.ts';
import { parentChannel } from '../processes/channel.ts';
import { connect } from '../processes/rpc.ts';
import { learningCurve, permute, type Progress, train, validateAsPaper } from '../training/training.ts';
import { describeModel } from './describe-model.ts';
import type { JobOutcome, JobRequest, WorkbenchStore } from './requests.ts';

const REPORT_MS = 400;

let reported = { stage: '', at: 0 };

function onProgress(progress: Progress): void {
  if (progress.stage === reported.stage && performance.now() - reported.at < REPORT_MS) return;
  reported = { stage: progress.stage, at: performance.now() };
  void parent.reportProgress.asEvent(progress);
}

async function test(cohort: Cohort, modelId: number, trainingPatients: string[]): Promise<ModelTest> {
  const model = parseModel(await parent.modelText(modelId));
  const outcome = testModel(model, cohort, (fraction) => onProgress({ stage: 'Screening', fraction }));
  const isKnown = new Set(trainingPatients);
  const known = [...new Set(cohort.rows.map(({ patient }) => patient))].filter((id) => isKnown.has(identifierKey(id)));
  if (known.length > 0) {
    outcome.warnings.push(
      `These patient IDs were also in the training cohort: ${listSome(known)}. If they are the same people, the figures flatter the model.`,
    );
  }
  return outcome;
}

const calls = {
  async run(cohort: Cohort, request: JobRequest): Promise<JobOutcome> {
    switch (request.kind) {
      case 'train': {
        const model = await train(cohort, request.recipe, { ...request, onProgress });
        const patientKeys = [...new Set(cohort.rows.map(({ patient }) => identifierKey(patient)))];
        return { answer: null, trained: { ...describeModel(model), patientKeys } };
      }
      case 'permutation':
        return { answer: await permute(cohort, request.recipe, { ...request, onProgress }) };
      case 'learning-curve':
        return { answer: await learningCurve(cohort, request.recipe, { onProgress }) };
      case 'paper':
        return { answer: await validateAsPaper(cohort, request.recipe, { onProgress }) };
      case 'test':
        return { answer: await test(cohort, request.modelId, request.trainingPatients) };
    }
  },
};

/** A job has a thread of its own, which can be stopped at any moment and leaves the process free for exploring. */
export type JobCalls = typeof calls;

const parent = connect<Pick<WorkbenchStore, 'modelText' | 'reportProgress'>>(parentChannel(), calls);
