import { range } from 'd3-array';
import { Refusal } from '../refusal.ts';
import { resample } from '../spectrum/resample.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { shapeDistance, type Model } from './model.ts';
import { scoreSamples } from './pipeline.ts';
import { blendRegion, referenceFitter } from './occlusion.ts';
import { argmax, asSamples, columnMeans, type Matrix } from './rows.ts';
import { RowFault } from './step.ts';
import { withUsualBaselines } from './usual-baseline.ts';
import { calibratorFor, logOdds, logSumExp, probabilitiesOf, type Calibrator } from './validation/calibration.ts';
import { callOf } from './validation/call-rule.ts';
import { whyNoCall } from './validation/call-wording.ts';

export interface Classification {
  status: 'unfamiliar' | 'indeterminate' | 'called';
  call: string | null;
  /** For classes that are equally likely beforehand. Those of an unfamiliar sample are all equal: the model knows nothing. */
  probabilities: Record<string, number>;
  /** The log odds of the positive class: a continuous value for control charts. */
  score: number;
  /** From the training cohort, where 1 is the limit of the familiar. */
  distance: number;
  reasons: string[];
}

function logOddsOf(k: number, calibrator: Calibrator, scores: ArrayLike<number>): number {
  const odds = logOdds(calibrator, scores);
  return odds[k] - logSumExp(odds.filter((_, other) => other !== k));
}

/** Null if the recipe cannot process the spectra at all, which it could for every one that it was trained on. */
function unlessUnusable<T>(work: () => T): T | null {
  try {
    return work();
  } catch (error) {
    if (RowFault.is(error)) return null;
    throw error;
  }
}

function scoresOf(model: Model, samples: Matrix[]): Matrix {
  return scoreSamples(model.pipeline, asSamples(new Float64Array(model.axis), samples));
}

/** A call needs 0.6, so this is too little to turn one class into another. */
const MOST_SWAY = 0.1;

/**
 * Shapes have no baseline or scale, yet the classifier may react to both. This is above 1 if the processed spectra are
 * foreign even with a usual baseline and scale, or if the sample's own have swayed its probabilities.
 */
function processedDoubt(model: Model, spectra: Matrix, calibrator: Calibrator, scores: Float64Array): number {
  const { usual, distance } = withUsualBaselines(model, spectra);
  if (usual.every((spectrum, index) => spectrum === spectra[index])) return distance;
  const [found, expected] = [scores, scoresOf(model, [usual])[0]].map((each) => probabilitiesOf(calibrator, each));
  return Math.max(distance, ...found.map((probability, k) => Math.abs(probability - expected[k]) / MOST_SWAY));
}

function onModelAxis(model: Model, replicates: Spectrum[]): Matrix {
  if (replicates.length === 0) throw new Refusal('A sample needs at least one spectrum.');
  return replicates.map((spectrum) => resample(spectrum, model.axis));
}

/** One result from a sample's replicates. A spectrum that does not cover the model's range is refused, never extended. */
export function classifySample(model: Model, replicates: Spectrum[]): Classification {
  const { classes, report } = model;
  const spectra = onModelAxis(model, replicates);
  const scores = unlessUnusable(() => scoresOf(model, [spectra])[0]);
  const calibrator = calibratorFor(model.calibration, spectra.length, model.usualReplicates);
  const doubt = scores && unlessUnusable(() => processedDoubt(model, spectra, calibrator, scores));
  const distance = Math.max(shapeDistance(model, spectra), doubt === null || doubt <= 1 ? 0 : doubt);
  const score = scores ? logOddsOf(classes.indexOf(model.positive), calibrator, scores) : 0;
  const byLabel = (values: number[]): Record<string, number> =>
    Object.fromEntries(classes.map((label, k) => [label, values[k]]));

  if (!scores || doubt === null || !(distance <= 1)) {
    const reason =
      'The spectra are unlike those that the model was trained on. Check the specimen and the assay, then repeat.';
    const probabilities = byLabel(classes.map(() => 1 / classes.length));
    return { status: 'unfamiliar', call: null, probabilities, score, distance, reasons: [reason] };
  }
  const probabilities = probabilitiesOf(calibrator, scores);
  const call = callOf(probabilities, report);
  const result = { probabilities: byLabel(probabilities), score, distance };
  if (call !== null) return { status: 'called', call: classes[call], ...result, reasons: [] };
  return { status: 'indeterminate', call: null, ...result, reasons: [whyNoCall(probabilities, report)] };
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
  const spectra = onModelAxis(model, replicates);
  const typical = columnMeans(model.classMeans);
  const fitReference = referenceFitter(model.axis);
  const references = spectra.map((spectrum) => fitReference(spectrum, typical));
  const reach = Math.max(1, Math.round(model.axis.length / EXPLAINED_REGIONS));
  const middles = range(0, model.axis.length, reach);
  const altered = middles.map((middle) =>
    spectra.map((spectrum, index) => blendRegion(spectrum, references[index], middle, reach)),
  );
  const scores = unlessUnusable(() => scoresOf(model, [spectra, ...altered]));
  if (!scores) return { towards: model.positive, x: [], contribution: [] };
  const calibrator = calibratorFor(model.calibration, spectra.length, model.usualReplicates);
  const likeliest = argmax(logOdds(calibrator, scores[0]));
  const [whole, ...without] = scores.map((sample) => logOddsOf(likeliest, calibrator, sample));
  return {
    towards: model.classes[likeliest],
    x: middles.map((middle) => model.axis[middle]),
    contribution: without.map((odds) => whole - odds),
  };
}
