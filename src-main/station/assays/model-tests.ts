import { disagree } from '../../../src-shared/identifiers.ts';
import { describeTestVerdict, judgeTest, type TestVerdict } from '../../../src-shared/learn/validation/judge-test.ts';
import { type ValidationReport, withOwnCalls } from '../../../src-shared/learn/validation/report.ts';
import { getAssay, getProtocol } from '../../store/assays.ts';
import { getCohort } from '../../store/cohorts.ts';
import type { Database } from '../../store/database.ts';
import { instrumentCalled } from '../../store/instruments.ts';
import { latestTests } from '../../store/jobs.ts';
import { getModelDetails, type StoredModel } from '../../store/models.ts';
import { contextOf, isSameMethod } from '../screening/model-fitness.ts';

const ALL_UNFAMILIAR: TestVerdict = { outcome: 'failed', reasons: ['every sample was unfamiliar'] };

export interface JudgedTest extends TestVerdict {
  jobId: number;
  cohort: ReturnType<typeof getCohort>;
}

export function reportOf(db: Database, modelId: number): ValidationReport {
  const { report, heldOut } = getModelDetails(db, modelId);
  return withOwnCalls(report, heldOut);
}

/** The latest test on each cohort. Moving the operating point undoes a pass, and never a failure. */
export function testsOf(db: Database, modelId: number): JudgedTest[] {
  return latestTests(db, modelId).map(({ id, cohortId, isCurrent, answer }) => {
    const verdict = answer ? (answer.verdict ?? judgeTest(answer, reportOf(db, modelId))) : ALL_UNFAMILIAR;
    const standing: TestVerdict =
      isCurrent || verdict.outcome !== 'passed'
        ? verdict
        : { outcome: 'inconclusive', reasons: ['the operating point has moved since'] };
    return { ...standing, jobId: id, cohort: getCohort(db, cohortId) };
  });
}

export const describeFailure = (test: JudgedTest): string =>
  `The test on ${test.cohort.name} ${describeTestVerdict(test)}.`;

/** Whether a cohort measured on that instrument alone, as the assay measures now, has passed, and none has failed. */
export function hasPassedOn(db: Database, { id, assayId }: StoredModel, instrument: string): boolean {
  const here = contextOf(getProtocol(db, getAssay(db, assayId).protocolId), instrument);
  const instrumentId = instrumentCalled(db, instrument);
  const isThisOne = (name: string): boolean =>
    instrumentId === undefined ? !disagree(name, instrument) : instrumentCalled(db, name) === instrumentId;
  const outcomes = testsOf(db, id)
    .filter(({ cohort }) => isSameMethod(cohort, here) && cohort.instruments.every(isThisOne))
    .map(({ outcome }) => outcome);
  return outcomes.includes('passed') && !outcomes.includes('failed');
}
