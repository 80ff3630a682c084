import type { Scores } from '../guard/scoring.ts';
import type { Pipeline } from '../pipeline.ts';
import type { LeftOut } from './fit-standardisation.ts';
import type { Pairs } from './pairs.ts';
import type { Transfer } from './summary.ts';

/** The moved pipeline, and how it did on the standards. */
export interface Trial {
  pairs: Pairs;
  pipeline: Required<Pipeline>;
  leftOut: LeftOut[];
}

/** What follows from a trial for one kind of model. */
export interface Moved<Model> extends Omit<Transfer, 'shift' | 'isGoodEnough'> {
  /** With its figures, and its intervals or probabilities, for the second instrument. The rest is as it was. */
  model: Model;
  /** Puts scores on the guard's scale. */
  answerOf(scores: Scores): number[] | null;
}
