import { findSpelling } from '../../identifiers.ts';
import { seededRandom } from '../../random.ts';
import { Refusal } from '../../refusal.ts';
import { describeRow, type Cohort } from '../cohort.ts';
import type { ClassModel } from '../model.ts';
import { classifySample, type Classification } from '../screen.ts';
import type { CallRule } from './call-rule.ts';
import { callFigures, type CallFigures } from './call-zone.ts';
import { judgeTest, type TestVerdict } from './judge-test.ts';
import { performanceOf, type Performance } from './performance.ts';
import { screenCohort, type TestedRow } from './screen-cohort.ts';
import { numberRows } from './study.ts';

export interface ModelTest extends Performance {
  protocol: 'frozen-model';
  classes: string[];
  positive: string;
  patients: number;
  /** An unfamiliar sample counts against the call rate, and is left out of the figures that force a choice. */
  calls: CallFigures;
  rule: CallRule;
  verdict: TestVerdict;
  results: (TestedRow & Classification)[];
  warnings: string[];
}

/** The model knows none of a cohort's samples, which is a finding as well as a refusal. */
export class AllUnfamiliar extends Refusal {}

function spelledAsModel({ classes }: ClassModel, cohort: Cohort): Cohort {
  return {
    ...cohort,
    rows: cohort.rows.map((row) => ({ ...row, label: findSpelling(classes, row.label) ?? row.label })),
  };
}

function checkMatch(model: ClassModel, cohort: Cohort): void {
  const unknown = cohort.rows.find(({ label }) => !model.classes.includes(label));
  if (unknown) {
    throw new Refusal(
      `${describeRow(unknown)} is labelled "${unknown.label}", and the model knows only ${model.classes.join(', ')}.`,
    );
  }
}

/** Screens a labelled cohort with a model as it stands. Nothing is refitted. */
export function testModel(model: ClassModel, given: Cohort, progress?: (fraction: number) => void): ModelTest {
  const cohort = spelledAsModel(model, given);
  checkMatch(model, cohort);
  const { classes, positive } = model;
  const rows = numberRows(cohort, classes);
  const screened = screenCohort(model, cohort, rows, (own, facts) => classifySample(model, own, facts), progress);
  const judged = screened.samples.map(({ result, row, owner }) => {
    const probabilities = classes.map((name) => result.probabilities[name]);
    return {
      result,
      owner,
      repeat: 0,
      fold: 0,
      truth: rows.labels[row],
      familiar: result.status === 'called' || result.status === 'indeterminate',
      undisturbed: result.undisturbed,
      probabilities,
    };
  });
  const familiar = judged.filter((sample) => sample.familiar);
  if (familiar.length === 0)
    throw new AllUnfamiliar('Every sample of this cohort is unfamiliar to the model, so there is nothing to score.');

  const { patients, isIndependent } = screened;
  const absent = classes.filter((_, k) => !familiar.some(({ truth }) => truth === k));
  const warnings = [
    ...screened.warnings,
    familiar.length < judged.length &&
      `${judged.length - familiar.length} of ${judged.length} samples were unfamiliar to the model and got no call.`,
    absent.length > 0 && `No sample of class ${absent.join(', ')} was scored, so the figures do not cover it.`,
  ];
  const figures = {
    ...performanceOf(
      familiar,
      familiar.map(({ owner }) => owner),
      seededRandom(0),
    ),
    calls: callFigures(judged, { ...model.report, patients }),
  };
  return {
    protocol: 'frozen-model',
    classes,
    positive,
    patients,
    ...figures,
    rule: model.report.calls.rule,
    verdict: judgeTest(figures, model.report, isIndependent),
    results: judged.map(({ result }) => result),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
