import { findSpelling } from '../../identifiers.ts';
import { seededRandom } from '../../random.ts';
import { isRefusal, Refusal } from '../../refusal.ts';
import { coversOnceAligned, resample } from '../../spectrum/resample.ts';
import { describeRow, listSome, type Cohort } from '../cohort.ts';
import type { Model } from '../model.ts';
import { groupRows } from '../rows.ts';
import { classifySample, type Classification } from '../screen.ts';
import type { CallRule } from './call-rule.ts';
import { callFigures, type CallFigures } from './call-zone.ts';
import { judgeTest, type TestVerdict } from './judge-test.ts';
import { performanceOf, type Performance } from './performance.ts';
import { joinSamePatients } from './same-patients.ts';
import { spectrumDigest } from './spectrum-digest.ts';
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
  results: ({ patient: string; sample: string; label: string } & Classification)[];
  warnings: string[];
}

/** The model knows none of a cohort's samples, which is a finding as well as a refusal. */
export class AllUnfamiliar extends Refusal {}

function spelledAsModel({ classes }: Model, cohort: Cohort): Cohort {
  return {
    ...cohort,
    rows: cohort.rows.map((row) => ({ ...row, label: findSpelling(classes, row.label) ?? row.label })),
  };
}

function checkMatch(model: Model, cohort: Cohort): void {
  const unknown = cohort.rows.find(({ label }) => !model.classes.includes(label));
  if (unknown) {
    throw new Refusal(
      `${describeRow(unknown)} is labelled "${unknown.label}", and the model knows only ${model.classes.join(', ')}.`,
    );
  }
  if (cohort.unit !== model.unit)
    throw new Refusal(`The cohort is in ${cohort.unit}, and the model was trained on ${model.unit}.`);
  if (model.simulated && !cohort.simulated)
    throw new Refusal('A model trained on simulated data cannot be tested on real spectra.');
}

/** Screens a labelled cohort with a model as it stands. Nothing is refitted. */
export function testModel(model: Model, given: Cohort, progress?: (fraction: number) => void): ModelTest {
  const cohort = spelledAsModel(model, given);
  checkMatch(model, cohort);
  const { classes, positive } = model;
  const rows = numberRows(cohort, classes);
  const { labels, samples } = rows;
  const { patients, warnings: joined } = joinSamePatients(cohort, rows);
  const digests = cohort.spectra.map((y, row) => {
    try {
      return spectrumDigest(resample({ x: cohort.axis, y }, model.axis, coversOnceAligned));
    } catch (error) {
      throw isRefusal(error) ? new Refusal(`${describeRow(cohort.rows[row])} cannot be used. ${error.message}`) : error;
    }
  });
  const judged = groupRows(samples).map((members, index, all) => {
    const { patient, sample, label } = cohort.rows[members[0]];
    const result = {
      patient,
      sample,
      label,
      ...classifySample(
        model,
        members.map((row) => ({ x: cohort.axis, y: cohort.spectra[row] })),
      ),
    };
    progress?.((index + 1) / all.length);
    const probabilities = classes.map((name) => result.probabilities[name]);
    return {
      result,
      owner: patients[members[0]],
      repeat: 0,
      fold: 0,
      truth: labels[members[0]],
      familiar: result.status === 'called' || result.status === 'indeterminate',
      undisturbed: result.undisturbed,
      probabilities,
    };
  });
  const familiar = judged.filter((sample) => sample.familiar);
  if (familiar.length === 0)
    throw new AllUnfamiliar('Every sample of this cohort is unfamiliar to the model, so there is nothing to score.');

  const patientCount = new Set(patients).size;
  const trainedOn = new Set(model.trainingDigests);
  const known = new Set(cohort.rows.filter((_, row) => trainedOn.has(digests[row])).map(({ patient }) => patient));
  const absent = classes.filter((_, k) => !familiar.some(({ truth }) => truth === k));
  const warnings = [
    ...joined,
    known.size > 0 &&
      `The model was trained on spectra of patient ${listSome([...known])}, so this is not an independent test.`,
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
    calls: callFigures(judged, { ...model.report, patients: patientCount }),
  };
  return {
    protocol: 'frozen-model',
    classes,
    positive,
    patients: patientCount,
    ...figures,
    rule: model.report.calls.rule,
    verdict: judgeTest(figures, model.report, known.size === 0),
    results: judged.map(({ result }) => result),
    warnings: warnings.filter((warning) => warning !== false),
  };
}
