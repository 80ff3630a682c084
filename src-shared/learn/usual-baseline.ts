import { mean } from 'd3-array';
import { BASELINE_DEGREE, departuresFrom, type Domain } from './familiarity.ts';
import { cholesky, solveCholesky } from './kernels/cholesky.ts';
import { addScaled, centred, crossProducts, dot } from './kernels/dense.ts';
import { type Pipeline, processedSpectra } from './pipeline.ts';
import { rescaled } from './preprocess/normalise.ts';
import { orthonormalPolynomials } from './preprocess/polynomials.ts';
import { asSamples, type Matrix } from './rows.ts';

/** What a model knows of its training spectra. */
interface TrainedOn {
  axis: number[];
  pipeline: Pipeline;
  processedFamiliarity?: { domain: Domain; limit: number };
}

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
export function withUsualBaselines(model: TrainedOn, spectra: Matrix): { usual: Matrix; distance: number } {
  if (!model.processedFamiliarity) return { usual: spectra, distance: 0 };
  const { domain, limit } = model.processedFamiliarity;
  const allowed = USUAL_PART * limit;
  const axis = new Float64Array(model.axis);
  const departuresOf = (rows: Matrix): Matrix =>
    rows.length === 0 ? [] : departuresFrom(domain, processedSpectra(model.pipeline, asSamples(axis, [rows])));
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
