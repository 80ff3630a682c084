import { BASELINE_DEGREE, departuresFrom } from './familiarity.ts';
import { cholesky, solveCholesky } from './kernels/cholesky.ts';
import { addScaled, centred, crossProducts, dot } from './kernels/dense.ts';
import type { Model } from './model.ts';
import { processedSpectra } from './pipeline.ts';
import { rescaled } from './preprocess/normalise.ts';
import { orthonormalPolynomials } from './preprocess/polynomials.ts';
import { asSamples } from './rows.ts';

/** The size of a trial change, as a share of the spectrum's. */
const NUDGE = 1e-3;
/** As a share of the limit, the distance that may be owed to baseline and scale alone. */
const USUAL_PART = 0.5;

/**
 * The spectrum with its offset, slope, curve and scale changed just enough to be usual after the recipe's steps, or `y`
 * itself if they are. It is one Gauss-Newton step, so the caller must check that it has arrived.
 */
export function withUsualBaseline({ processedFamiliarity, pipeline, ...model }: Model, y: Float64Array): Float64Array {
  if (!processedFamiliarity) return y;
  const { domain, limit } = processedFamiliarity;
  const axis = new Float64Array(model.axis);
  const size = Math.sqrt(dot(y, y));
  const nudges = [...orthonormalPolynomials(axis, BASELINE_DEGREE), rescaled(y, 0, size)].map((direction) =>
    rescaled(direction, 0, 1 / (NUDGE * size)),
  );
  const trials = [y, ...nudges.map((nudge) => nudge.map((change, point) => y[point] + change))];
  const [departure, ...nudged] = departuresFrom(domain, processedSpectra(pipeline, asSamples(axis, [trials])));
  const effects = centred(nudged, departure);
  const [overlaps] = crossProducts([departure], effects);
  // A change as large as the spectrum must win a unit of distance, so whatever the steps all but remove is left alone.
  const [amounts] = solveCholesky(cholesky(crossProducts(effects), NUDGE ** 2), [overlaps]);
  const share = 1 - (USUAL_PART * limit) / Math.sqrt(dot(amounts, overlaps));
  if (!(share > 0)) return y;
  const moved = y.slice();
  nudges.forEach((nudge, index) => addScaled(moved, -share * amounts[index], nudge));
  return moved;
}
