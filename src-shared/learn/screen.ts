import { range } from 'd3-array';
import { Refusal } from '../refusal.ts';
import { covers, coversOnceAligned, resample } from '../spectrum/resample.ts';
import type { Range, Spectrum } from '../spectrum/spectrum.ts';
import { distancesOf, type Examination, examineSample, lenient } from './guard/examine.ts';
import { shareRead } from './guard/gauge.ts';
import { gaugeOf } from './guard/guard.ts';
import { judgeSample } from './guard/judge.ts';
import { scoreEach, type Scores, undisturbedScores } from './guard/scoring.ts';
import { strangersAmong } from './guard/two-people.ts';
import { deservesLenience } from './guard/upgrade.ts';
import {
  FOREIGN,
  noteOfAlignment,
  type Objection,
  whyCutShort,
  whyDeclined,
  whyTwoPeople,
  whyUnsteady,
} from './guard/wording.ts';
import type { Model } from './model.ts';
import { blendRegion, referenceFitter } from './occlusion.ts';
import { argmax, columnMeans, type Matrix } from './rows.ts';
import { calibratorFor, logOdds, logSumExp, probabilitiesOf, type Calibrator } from './validation/calibration.ts';
import { callOf } from './validation/call-rule.ts';
import { whyNoCall } from './validation/call-wording.ts';
import { callOfCase } from './validation/call-zone.ts';

export interface Classification {
  /** `invalid`: a replicate is cut short, or they look like two people's. */
  status: 'invalid' | 'unfamiliar' | 'indeterminate' | 'called';
  call: string | null;
  /** For classes that are equally likely beforehand. Those of an unfamiliar or invalid sample are all equal: the model knows nothing. */
  probabilities: Record<string, number>;
  /** The log odds of the positive class: a continuous value for control charts. */
  score: number;
  /** From the training cohort, where 1 is the limit of the familiar. */
  distance: number;
  reasons: string[];
  /** What the operator is to do about an invalid or unfamiliar sample. */
  instruction?: string;
  /** The probabilities without the sample's disturbances, where they differ enough to matter. */
  undisturbed?: number[];
  /** How far its bands lay above the cohort's, in cm-1, and whether they were moved back. */
  axis?: { shift: number; corrected: boolean };
}

export function logOddsOf(k: number, calibrator: Calibrator, scores: ArrayLike<number>): number {
  const odds = logOdds(calibrator, scores);
  return odds[k] - logSumExp(odds.filter((_, other) => other !== k));
}

function onModelAxis(model: Model, replicates: Spectrum[]): Matrix {
  if (replicates.length === 0) throw new Refusal('A sample needs at least one spectrum.');
  return replicates.map((spectrum) => resample(spectrum, model.axis, coversOnceAligned));
}

function examine(model: Model, replicates: Spectrum[]): Examination {
  const usual = model.guard.tolerances.map((tolerance) => tolerance.usual);
  const gauge = gaugeOf(model);
  const examination = examineSample(gauge, usual, replicates, onModelAxis(model, replicates));
  return deservesLenience(model, gauge.axis, examination.spectra) ? lenient(gauge, examination) : examination;
}

export interface SampleFacts {
  /** Replicates that were left out for disagreeing with the rest, and that no repeat has replaced. */
  oddOnes?: Spectrum[];
  /** What the laboratory calls each replicate, and then each of those. By default they count from 1. */
  numbers?: number[];
  /** A control is nobody's, so its replicates are not checked for being one person's. */
  isControl?: boolean;
}

/** A replicate may lack an end of the range only as far as the sample's bands have moved with it. */
function cutShort({ range }: Model, replicates: Spectrum[], shift: number, { numbers }: SampleFacts): Objection | null {
  const moved: Range = [range[0] + shift, range[1] + shift];
  const place = replicates.findIndex((spectrum) => !covers(spectrum, range) && !covers(spectrum, moved));
  return place < 0 ? null : whyCutShort(numbers?.[place] ?? place + 1, range);
}

/** Why the sample looks like two people's, if it does. */
function mixture(model: Model, examination: Examination, { oddOnes = [], numbers }: SampleFacts): Objection | null {
  const { twoPeople } = model.guard;
  if (!twoPeople) return null;
  const { axis } = gaugeOf(model);
  // An odd one out that is a sound specimen in itself is no bad deposit, and may be the only one that is this patient's.
  const specimens = oddOnes.map((odd) => {
    const own = examine(model, [odd]);
    return Math.min(...distancesOf(model.familiarity, axis, own)) <= 1 ? own.spectra[0] : null;
  });
  const replicates = [...examination.spectra, ...specimens]
    .flatMap((spectrum, place) => (spectrum ? [{ spectrum, number: numbers?.[place] ?? place + 1 }] : []))
    .sort((a, b) => a.number - b.number);
  const spectra = replicates.map(({ spectrum }) => spectrum);
  const apart = strangersAmong(twoPeople, axis, spectra).map((place) => replicates[place].number);
  const all = replicates.map(({ number }) => number);
  return apart.length > 0 ? whyTwoPeople(apart, all) : null;
}

/** One result from a sample's replicates. A spectrum that is far short of the model's range is refused. */
export function classifySample(model: Model, replicates: Spectrum[], facts: SampleFacts = {}): Classification {
  const { classes, report, guard } = model;
  const gauge = gaugeOf(model);
  const examination = examine(model, replicates);
  const { spectra, strengths, shift, correction } = examination;
  const calibrator = calibratorFor(model.calibration, spectra.length, model.usualReplicates);
  const weigh = (scores: Scores): number[] | null => scores && probabilitiesOf(calibrator, scores);
  const probes = [spectra, [examination.mean], [examination.undisturbed]];
  const [scores, ofMean, ofUndisturbed] = scoreEach(model.pipeline, gauge.axis, probes);
  const probabilities = weigh(scores);
  const judgement = judgeSample(guard.tolerances, {
    strengths,
    believed: examination.believed,
    shareRead: shareRead(gauge),
    distances: distancesOf(model.familiarity, gauge.axis, examination),
    probabilities,
    undisturbed: weigh(undisturbedScores(scores, ofMean, ofUndisturbed)),
  });
  const culprit = [guard.meters[judgement.culprit], strengths[judgement.culprit]] as const;
  const measured = {
    score: scores ? logOddsOf(classes.indexOf(model.positive), calibrator, scores) : 0,
    distance: judgement.distance,
  };
  const byLabel = (values: number[]): Record<string, number> =>
    Object.fromEntries(classes.map((label, k) => [label, values[k]]));
  const declined = (status: 'invalid' | 'unfamiliar', { reason, instruction }: Objection): Classification => ({
    ...{ status, call: null, probabilities: byLabel(classes.map(() => 1 / classes.length)) },
    ...{ ...measured, reasons: [reason], instruction },
  });

  // The shift of another specimen means nothing.
  if (judgement.kind === 'foreign') return declined('unfamiliar', FOREIGN);
  const cut = cutShort(model, replicates, shift, facts);
  if (cut) return declined('invalid', cut);
  const alignment = { axis: { shift, corrected: correction !== null } };
  if (judgement.kind !== 'familiar' || !probabilities) {
    return { ...declined('unfamiliar', whyDeclined(...culprit)), ...alignment };
  }
  const mixed = facts.isControl ? null : mixture(model, examination, facts);
  if (mixed) return { ...declined('invalid', mixed), ...alignment };
  const { undisturbed } = judgement;
  const call = callOfCase({ familiar: true, probabilities, undisturbed }, report);
  const notes = correction === null ? [] : [noteOfAlignment(correction)];
  const result = { probabilities: byLabel(probabilities), ...measured, undisturbed, ...alignment };
  if (call !== null) return { status: 'called', call: classes[call], ...result, reasons: notes };
  const reason =
    callOf(probabilities, report) === null
      ? whyNoCall(probabilities, report)
      : whyUnsteady(...culprit, guard.tolerances[judgement.culprit]);
  return { status: 'indeterminate', call: null, ...result, reasons: [reason, ...notes] };
}

const EXPLAINED_REGIONS = 48;

export interface Explanation {
  /** The class that a positive contribution speaks for: the most probable one. */
  towards: string;
  /** The middle of each region, and the log odds that the sample would lose if it were typical of the cohort there. */
  x: number[];
  contribution: number[];
}

/** Which regions moved a result. Each in turn is replaced by the cohort's mean spectrum, so it works for any recipe. */
export function explainSample(model: Model, replicates: Spectrum[]): Explanation {
  const { spectra } = examine(model, replicates);
  const typical = columnMeans(model.classMeans);
  const fitReference = referenceFitter(model.axis);
  const references = spectra.map((spectrum) => fitReference(spectrum, typical));
  const reach = Math.max(1, Math.round(model.axis.length / EXPLAINED_REGIONS));
  const middles = range(0, model.axis.length, reach);
  const altered = middles.map((middle) =>
    spectra.map((spectrum, index) => blendRegion(spectrum, references[index], middle, reach)),
  );
  const scores = scoreEach(model.pipeline, gaugeOf(model).axis, [spectra, ...altered]);
  if (!scores.every((sample) => sample !== null)) return { towards: model.positive, x: [], contribution: [] };
  const calibrator = calibratorFor(model.calibration, spectra.length, model.usualReplicates);
  const likeliest = argmax(logOdds(calibrator, scores[0]));
  const [whole, ...without] = scores.map((sample) => logOddsOf(likeliest, calibrator, sample));
  return {
    towards: model.classes[likeliest],
    x: middles.map((middle) => model.axis[middle]),
    contribution: without.map((odds) => whole - odds),
  };
}
