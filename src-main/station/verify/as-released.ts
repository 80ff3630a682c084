import { mean } from 'd3-array';
import { z } from 'zod';
import {
  BASELINE_DEGREE,
  departuresFrom,
  type LimitedDomain,
  limitedDomainSchema,
  shapeDistance,
} from '../../../src-shared/learn/familiarity.ts';
import { scoreEach } from '../../../src-shared/learn/guard/scoring.ts';
import { cholesky, solveCholesky } from '../../../src-shared/learn/kernels/cholesky.ts';
import { addScaled, centred, crossProducts, dot } from '../../../src-shared/learn/kernels/dense.ts';
import type { Model } from '../../../src-shared/learn/model.ts';
import { applySteps, divideAtFeatures } from '../../../src-shared/learn/pipeline.ts';
import { rescaled } from '../../../src-shared/learn/preprocess/normalise.ts';
import { orthonormalPolynomials } from '../../../src-shared/learn/preprocess/polynomials.ts';
import { asSamples, asSingleSpectra, type Matrix } from '../../../src-shared/learn/rows.ts';
import { type classifySample, logOddsOf } from '../../../src-shared/learn/screen.ts';
import { RowFault } from '../../../src-shared/learn/step.ts';
import { calibratorFor, probabilitiesOf } from '../../../src-shared/learn/validation/calibration.ts';
import { callOf } from '../../../src-shared/learn/validation/call-rule.ts';
import { resample } from '../../../src-shared/spectrum/resample.ts';

// How Amide 0.1.0 and 0.2.0 classified a sample, kept only so that their results can be computed again. They had no guard.
// File 2 had a second familiarity check, on the spectra after the recipe's spectral steps.

export const RELEASES_WITHOUT_GUARD = ['0.1.0', '0.2.0'];

/** The size of a trial change, as a share of the spectrum's. */
const NUDGE = 1e-3;
/** As a share of the limit, the distance that may be owed to baseline and scale alone. */
const USUAL_PART = 0.5;

const lengthOf = (vector: Float64Array): number => Math.sqrt(dot(vector, vector));

function nudgesOf(y: Float64Array, baselines: Matrix): Matrix {
  const size = lengthOf(y);
  return [...baselines, rescaled(y, 0, size)].map((direction) => rescaled(direction, 0, 1 / (NUDGE * size)));
}

function moved(y: Float64Array, directions: Matrix, amounts: ArrayLike<number>): Float64Array {
  const result = y.slice();
  directions.forEach((direction, index) => addScaled(result, amounts[index], direction));
  return result;
}

/** One Gauss-Newton step: how much of each nudge leaves `allowed` of what the nudges can undo. Null if no more is there. */
function stepBack(departure: Float64Array, nudged: Matrix, allowed: number): Float64Array | null {
  const effects = centred(nudged, departure);
  const [overlaps] = crossProducts([departure], effects);
  // A change as large as the spectrum must win a unit of distance, so whatever the steps all but remove is left alone.
  const [amounts] = solveCholesky(cholesky(crossProducts(effects), NUDGE ** 2), [overlaps]);
  const share = 1 - allowed / Math.sqrt(dot(amounts, overlaps));
  return share > 0 ? amounts.map((amount) => -share * amount) : null;
}

/**
 * Each spectrum with its offset, slope, curve and scale changed just enough to be usual after the recipe's steps, or
 * itself if they are; and how far from the cohort they then lie, where 1 is the limit.
 */
function withUsualBaselines(
  model: Model,
  { domain, limit }: LimitedDomain,
  spectra: Matrix,
): { usual: Matrix; distance: number } {
  const [spectral] = divideAtFeatures(model.pipeline.steps);
  const allowed = USUAL_PART * limit;
  const axis = new Float64Array(model.axis);
  const departuresOf = (rows: Matrix): Matrix =>
    rows.length === 0
      ? []
      : departuresFrom(domain, applySteps(spectral, asSingleSpectra(asSamples(axis, [rows]))).values);
  const departures = departuresOf(spectra);
  const far = [...spectra.keys()].filter((row) => lengthOf(departures[row]) > allowed);
  const baselines = orthonormalPolynomials(axis, BASELINE_DEGREE);
  const nudges = far.map((row) => nudgesOf(spectra[row], baselines));
  const nudged = departuresOf(far.flatMap((row, i) => nudges[i].map((nudge) => moved(spectra[row], [nudge], [1]))));
  const usual = [...spectra];
  far.forEach((row, i) => {
    const amounts = stepBack(departures[row], nudged.splice(0, nudges[i].length), allowed);
    if (amounts) usual[row] = moved(spectra[row], nudges[i], amounts);
  });
  const kept = departures.filter((_, row) => usual[row] === spectra[row]);
  const changed = departuresOf(usual.filter((y, row) => y !== spectra[row]));
  return { usual, distance: (mean([...kept, ...changed], lengthOf) ?? Infinity) / limit };
}

const MOST_SWAY = 0.1;

type Weigh = (spectra: Matrix) => number[] | null;

/** Above 1 if the processed spectra are foreign even with a usual baseline, or their own has swayed them. Null if unusable. */
function processedDoubt(model: Model, processed: LimitedDomain, spectra: Matrix, weigh: Weigh): number | null {
  try {
    const { usual, distance } = withUsualBaselines(model, processed, spectra);
    const [found, expected] = [weigh(spectra), weigh(usual)];
    return found && expected && Math.max(distance, ...found.map((p, k) => Math.abs(p - expected[k]) / MOST_SWAY));
  } catch (error) {
    if (RowFault.is(error)) return null;
    throw error;
  }
}

/** For the model in this file. It gives no reasons, which verifying does not compare. */
export function classifierAsReleased(modelText: string): typeof classifySample {
  const file = z.object({ processedFamiliarity: limitedDomainSchema.optional() });
  const { processedFamiliarity: processed } = file.parse(JSON.parse(modelText));
  return (model, replicates) => {
    const { classes, pipeline } = model;
    const spectra = replicates.map((spectrum) => resample(spectrum, model.axis));
    const calibrator = calibratorFor(model.calibration, spectra.length, model.usualReplicates);
    const scoresOf = (rows: Matrix): Float64Array | null =>
      scoreEach(pipeline, new Float64Array(model.axis), [rows])[0];
    const scores = scoresOf(spectra);
    const weigh: Weigh = (rows) => {
      const own = rows.every((row, index) => row === spectra[index]) ? scores : scoresOf(rows);
      return own && probabilitiesOf(calibrator, own);
    };
    const doubt = processed ? processedDoubt(model, processed, spectra, weigh) : 0;
    const distance = Math.max(shapeDistance(model.familiarity, spectra), doubt !== null && doubt > 1 ? doubt : 0);
    const score = scores ? logOddsOf(classes.indexOf(model.positive), calibrator, scores) : 0;
    const found = doubt !== null && distance <= 1 ? weigh(spectra) : null;
    const call = found && callOf(found, model.report);
    return {
      status: call !== null ? 'called' : found ? 'indeterminate' : 'unfamiliar',
      call: call === null ? null : classes[call],
      probabilities: Object.fromEntries(found?.map((p, k) => [classes[k], p]) ?? []),
      ...{ score, distance, reasons: [] },
    };
  };
}
