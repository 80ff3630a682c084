import { type Pipeline, scoreSamples } from '../pipeline.ts';
import { asSamples, type Matrix } from '../rows.ts';
import { RowFault } from '../step.ts';

export type Scores = Float64Array | null;

/** Null for a sample that the recipe cannot process at all, which it could for every one that it was trained on. */
export function scoreEach(pipeline: Pipeline, axis: Float64Array, samples: Matrix[]): Scores[] {
  if (samples.length === 0) return [];
  try {
    return scoreSamples(pipeline, asSamples(axis, samples));
  } catch (error) {
    if (!RowFault.is(error)) throw error;
    return samples.length === 1 ? [null] : samples.flatMap((sample) => scoreEach(pipeline, axis, [sample]));
  }
}

/** A sample's scores, moved as far as its mean spectrum's are by losing its disturbances. That spares scoring every replicate again. */
export function undisturbedScores(scores: Scores, ofMean: Scores, ofUndisturbed: Scores): Scores {
  return scores && ofMean && ofUndisturbed && scores.map((score, k) => score + ofUndisturbed[k] - ofMean[k]);
}
