import { groups, rollups } from 'd3-array';
import type { Finding, ModelCard, Provenance } from '../../../src-shared/api/models.ts';
import { aimsOf } from '../../../src-shared/learn/validation/call-zone.ts';
import {
  percent,
  singleSpectraNote,
  type ValidationReport,
  withOwnCalls,
} from '../../../src-shared/learn/validation/report.ts';
import { getCohort } from '../../store/cohorts.ts';
import type { Database } from '../../store/database.ts';
import { countModelsTrainedOn, exclusionsOf, finishedChecks, getJob } from '../../store/jobs.ts';
import { getModel, getModelDetails, modelEvents, type StoredModel } from '../../store/models.ts';
import { laterObjections, presentFacts, summariseModel, verifiedWithoutTest } from './model-summary.ts';
import { type JudgedTest, testsOf } from './model-tests.ts';

/** Choices that the manager made while looking at the same patients, which no validation of one recipe can see. */
function choicesMade(db: Database, { origin, imported }: StoredModel): Pick<Provenance, 'cohort' | 'warnings'> {
  if (!origin) return { cohort: imported?.cohort ?? null, warnings: imported?.warnings ?? [] };
  const excluded = exclusionsOf(getJob(db, origin.jobId));
  const exclusions = rollups(
    excluded,
    ({ length }) => length,
    ({ reason }) => reason,
  ).map(([reason, spectra]) => ({ reason, spectra }));
  const rivals = countModelsTrainedOn(db, origin.cohortId);
  const warnings = [
    rivals > 1 &&
      `${rivals} models were trained on this cohort. The best of several is partly lucky, so if this one was chosen for its score, confirm it on a new cohort.`,
    excluded.length > 0 &&
      `The manager excluded ${excluded.length} of the cohort's spectra. The figures say nothing of samples like those.`,
  ];
  return {
    cohort: { name: getCohort(db, origin.cohortId).name, exclusions },
    warnings: warnings.filter((warning) => warning !== false),
  };
}

function findingsOf(db: Database, id: number, tests: JudgedTest[]): Finding[] {
  return groups(finishedChecks(db, id), ({ title }) => title).flatMap(([title, [{ id: jobId, finding }]]) => {
    const test = tests.find((each) => each.jobId === jobId);
    return finding ? [{ title, finding, outcome: test?.outcome, reasons: test?.reasons }] : [];
  });
}

export function provenanceOf(db: Database, model: StoredModel): Provenance {
  const tests = testsOf(db, model.id);
  return {
    ...choicesMade(db, model),
    objections: laterObjections(db, model, tests),
    findings: [...findingsOf(db, model.id, tests), ...(model.imported?.findings ?? [])],
  };
}

/** What needs no override, but should not pass unseen. */
function remarksOnCalls(report: ValidationReport): string[] {
  const { classes, positive, calls, confounders } = report;
  const misses = aimsOf(calls, report).flatMap(({ name, target, found: { value } }) =>
    calls.targetsMet && value !== null && value < target ? [`${name} was ${Math.floor(1000 * value) / 10}%`] : [],
  );
  const weakClasses = classes.flatMap((label, k) => {
    const { called } = calls.table[k] ?? { called: [] };
    const right = called[k] / called.reduce((total, count) => total + count, 0);
    const isWeak =
      classes.length > 2 && calls.rule !== 'rule-in' && label !== positive && right < calls.targets.sensitivity;
    return isWeak ? [`${percent(right)} for ${label}`] : [];
  });
  return [
    misses.length > 0 &&
      `On held-out patients ${misses.join(', and ')}: below the target, though too few were called to rule it out.`,
    weakClasses.length > 0 &&
      `The figures are for ${positive} against the rest. Of the calls on other classes, fewer were right: ${weakClasses.join(', ')}.`,
    calls.rule === 'cut-off' &&
      'A single cut-off calls even a borderline sample. If it was chosen by looking at these patients, their figures flatter it.',
    singleSpectraNote(report),
    confounders.length === 0 && 'It could not be checked for confounders.',
  ].filter((remark) => remark !== false);
}

export function modelCardOf(db: Database, id: number): ModelCard {
  const model = getModel(db, id);
  const summary = summariseModel(db, model);
  const details = getModelDetails(db, id);
  const report = withOwnCalls(details.report, details.heldOut);
  const { cohort, warnings, findings } = provenanceOf(db, model);
  const unverified = summary.unverified.map(({ instrument, cause }) => `Not verified on ${instrument}. ${cause}`);
  return {
    ...summary,
    ...details,
    report,
    cohort,
    warnings: [
      ...new Set([
        ...summary.objections,
        ...presentFacts(db, model).foundSince,
        ...unverified,
        ...verifiedWithoutTest(db, model).map(
          (instrument) => `It is verified on ${instrument} with no test passed there.`,
        ),
        ...report.warnings,
        ...remarksOnCalls(report),
        ...warnings,
      ]),
    ],
    findings,
    history: modelEvents(db, id),
    checks: finishedChecks(db, id),
  };
}
