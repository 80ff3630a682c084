/** A step or classifier by its `type`, with any settings that differ from the defaults. */
export interface Spec {
  type: string;
  [setting: string]: unknown;
}

/** How a paper validated its method. */
export type PaperProtocol =
  | { type: 'kennard-stone'; trainingShare?: number; selection?: 'all-rows' | 'training-rows' | 'none' }
  | { type: 'repeated-folds'; folds?: number; repeats?: number }
  | { type: 'leave-one-out' }
  | { type: 'resamples'; resamples?: number; trainingShare?: number };

/** A recipe as written in a file. */
export interface RecipeInput {
  name: string;
  description?: string;
  steps: Spec[];
  classifier: Spec;
  paper?: PaperProtocol;
}
