import { pcaStep } from './features/principal-components.ts';
import { stepwiseStep } from './features/stepwise.ts';
import { tchebichefStep } from './features/tchebichef.ts';
import { plsScoresStep } from './pls/scores-step.ts';
import { airplsStep } from './preprocess/airpls.ts';
import { atmosphereStep } from './preprocess/atmosphere.ts';
import { averageReplicatesStep } from './preprocess/average-replicates.ts';
import { despikeStep } from './preprocess/despike.ts';
import { modpolyStep } from './preprocess/modpoly.ts';
import { offsetStep, snvStep, normaliseStep } from './preprocess/normalise.ts';
import { outliersStep } from './preprocess/outliers.ts';
import { rangeStep } from './preprocess/range.ts';
import { resampleStep } from './preprocess/resample.ts';
import { rubberBandStep } from './preprocess/rubber-band.ts';
import { savitzkyGolayStep } from './preprocess/savitzky-golay.ts';
import { scaleStep } from './preprocess/scale.ts';
import { mscStep, emscStep } from './preprocess/scatter-correction.ts';
import { subtractBlankStep } from './preprocess/subtract-blank.ts';
import type { Step } from './step.ts';

/** In the order in which the recipe editor offers them. */
export const STEPS: Step[] = [
  rangeStep,
  subtractBlankStep,
  atmosphereStep,
  savitzkyGolayStep,
  airplsStep,
  modpolyStep,
  rubberBandStep,
  mscStep,
  emscStep,
  offsetStep,
  snvStep,
  normaliseStep,
  scaleStep,
  averageReplicatesStep,
  outliersStep,
  tchebichefStep,
  pcaStep,
  plsScoresStep,
  stepwiseStep,
  resampleStep,
  despikeStep,
];
