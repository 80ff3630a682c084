import { identifierKey } from '../../../src-shared/identifiers.ts';
import { type Cohort, listSome } from '../../../src-shared/learn/cohort.ts';
import { classModelOnly, parseModel } from '../../../src-shared/learn/model.ts';
import { AllUnfamiliar, testModel } from '../../../src-shared/learn/validation/frozen-model.ts';
import { percent } from '../../../src-shared/learn/validation/report.ts';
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

async function test(cohort: Cohort, request: Extract<JobRequest, { kind: 'test' }>): Promise<JobOutcome> {
  const model = classModelOnly(parseModel(await parent.modelText(request.modelId)));
  const answer = testModel(model, cohort, (fraction) => onProgress({ stage: 'Screening', fraction }));
  const { patients, classes, positive, calls, results, warnings } = answer;
  const isKnown = new Set(request.trainingPatients);
  const known = [...new Set(cohort.rows.map(({ patient }) => patient))].filter((id) => isKnown.has(identifierKey(id)));
  if (known.length > 0) {
    warnings.push(
      `These patient IDs were also in the training cohort: ${listSome(known)}. If they are the same people, the figures flatter the model.`,
    );
  }
  if (request.excluded > 0) warnings.push(`The manager excluded ${request.excluded} of this cohort's spectra.`);
  const called = results.filter(({ call }) => call !== null);
  const right = called.filter(({ call, label }) => call === label);
  const rates = Object.entries(calls.byClass[classes.indexOf(positive)]).map(([name, { value, interval }]) =>
    value === null ? '' : `, ${name} ${percent(value)} (${interval.map(percent).join(' to ')})`,
  );
  const figures = `${patients} patients${rates.join('')}. ${called.length} of ${results.length} samples got a call, of which ${right.length} ${right.length === 1 ? 'was' : 'were'} right.`;
  const tested = results.map(({ patient, sample, label, status, call }) => ({ patient, sample, label, status, call }));
  return { answer: { ...answer, results: tested }, finding: [figures, ...warnings].join(' ') };
}

const calls = {
  async run(cohort: Cohort, request: JobRequest): Promise<JobOutcome> {
    switch (request.kind) {
      case 'train': {
        const model = await train(cohort, request.recipe, { ...request, onProgress });
        const patientKeys = [...new Set(cohort.rows.map(({ patient }) => identifierKey(patient)))];
        return { answer: null, trained: { ...describeModel(model), patientKeys } };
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
      case 'test':
        return test(cohort, request).catch((error: unknown) => {
          if (error instanceof AllUnfamiliar) return { answer: null, finding: error.message };
          throw error;
        });
    }
  },
};

/** A job has a thread of its own, which can be stopped at any moment and leaves the process free for exploring. */
export type JobCalls = typeof calls;

const parent = connect<Pick<WorkbenchStore, 'modelText' | 'reportProgress'>>(parentChannel(), calls);
