import { Refusal } from '../../refusal.ts';
import { covers, coversOnceAligned, resample } from '../../spectrum/resample.ts';
import type { Range, Spectrum } from '../../spectrum/spectrum.ts';
import type { Model } from '../model.ts';
import type { Matrix } from '../rows.ts';
import { doubtAboutValues, type Fusion } from '../variables/fusion.ts';
import type { ClinicalValue } from '../variables/predictors.ts';
import { distancesOf, type Examination, examineSample, lenient } from './examine.ts';
import { shareRead } from './gauge.ts';
import { gaugeOf } from './guard.ts';
import type { Findings, Judgement } from './judge.ts';
import { scoreEach, type Scores, undisturbedScores } from './scoring.ts';
import type { Tolerance } from './tolerances.ts';
import { strangersAmong } from './two-people.ts';
import { deservesLenience } from './upgrade.ts';
import { FOREIGN, noteOfAlignment, type Objection, whyCutShort, whyDeclined, whyTwoPeople } from './wording.ts';

function onModelAxis(model: Model, replicates: Spectrum[]): Matrix {
  if (replicates.length === 0) throw new Refusal('A sample needs at least one spectrum.');
  return replicates.map((spectrum) => resample(spectrum, model.axis, coversOnceAligned));
}

export function examine(model: Model, replicates: Spectrum[]): Examination {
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
  /** A control is nobody's, so its replicates are not checked for being one person's, and its spectra alone are judged. */
  isControl?: boolean;
  /** For a model with predictors, which refuses a sample that lacks one. */
  values?: ClinicalValue[];
}

export const fusionFor = ({ fusion }: Model, { isControl }: SampleFacts): Fusion | undefined =>
  isControl ? undefined : fusion;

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

/** How a model's scores become an answer, and how that is judged. */
interface Reading {
  answerOf(scores: Scores): number[] | null;
  judge(tolerances: Tolerance[], findings: Findings): Judgement;
}

export interface Admission {
  /** Null for a sample that may have a result. `invalid`: a replicate is cut short, or they look like two people's. */
  declined: 'invalid' | 'unfamiliar' | null;
  scores: Scores;
  judgement: Judgement;
  /** From the training cohort, where 1 is the limit of the familiar. */
  distance: number;
  reasons: string[];
  /** What the operator is to do about an invalid or unfamiliar sample. */
  instruction?: string;
  /** How far its bands lay above the cohort's, in cm-1, and whether they were moved back. */
  axis?: { shift: number; corrected: boolean };
}

/** Scores a sample, and decides whether it may have a result. A spectrum that is far short of the model's range is refused. */
export function admitSample(model: Model, replicates: Spectrum[], facts: SampleFacts, reading: Reading): Admission {
  const { guard } = model;
  const gauge = gaugeOf(model);
  const examination = examine(model, replicates);
  const { spectra, strengths, shift, correction } = examination;
  const probes = [spectra, [examination.mean], [examination.undisturbed]];
  const [scores, ofMean, ofUndisturbed] = scoreEach(model.pipeline, gauge.axis, probes);
  const judgement = reading.judge(guard.tolerances, {
    strengths,
    believed: examination.believed,
    shareRead: shareRead(gauge),
    distances: distancesOf(model.familiarity, gauge.axis, examination),
    answer: reading.answerOf(scores),
    undisturbed: reading.answerOf(undisturbedScores(scores, ofMean, ofUndisturbed)),
  });
  const found = { scores, judgement, distance: judgement.distance };
  const decline = (declined: Admission['declined'], { reason, instruction }: Objection): Admission => ({
    ...found,
    ...{ declined, reasons: [reason], instruction },
  });

  // The shift of another specimen means nothing.
  if (judgement.kind === 'foreign') return decline('unfamiliar', FOREIGN);
  const cut = cutShort(model, replicates, shift, facts);
  if (cut) return decline('invalid', cut);
  const axis = { shift, corrected: correction !== null };
  if (judgement.kind !== 'familiar') {
    return { ...decline('unfamiliar', whyDeclined(guard.meters[judgement.culprit], judgement.strength)), axis };
  }
  const mixed = facts.isControl ? null : mixture(model, examination, facts);
  if (mixed) return { ...decline('invalid', mixed), axis };
  const fusion = fusionFor(model, facts);
  const doubt = fusion && doubtAboutValues(fusion, facts.values ?? []);
  if (doubt) return { ...decline('unfamiliar', doubt), axis };
  return { ...found, declined: null, reasons: correction === null ? [] : [noteOfAlignment(correction)], axis };
}
