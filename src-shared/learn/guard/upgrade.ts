import { range } from 'd3-array';
import { randomNormal } from 'd3-random';
import { seededRandom } from '../../random.ts';
import type { Technique } from '../../spectrum/spectrum.ts';
import { type Domain, unbinnedShapes } from '../familiarity.ts';
import { addScaled, dot } from '../kernels/dense.ts';
import type { Pipeline } from '../pipeline.ts';
import { savitzkyGolayFilter } from '../preprocess/savitzky-golay-filter.ts';
import { columnMeans, featureAxis, type Matrix, toTyped } from '../rows.ts';
import { type Calibration, probabilitiesOf } from '../validation/calibration.ts';
import { disturbanceOf, fitGauge, type Meter, readMeters, usualStrengths, viewerOf } from './gauge.ts';
import type { Guard } from './guard.ts';
import { scoreEach } from './scoring.ts';
import { measureTolerances, type Tolerance, trialsOf } from './tolerances.ts';

/** As much of model files 1 and 2 as a guard can be made from. */
interface EarlierModel {
  axis: number[];
  classMeans: number[][];
  familiarity: { domain: Domain };
  pipeline: Pipeline;
  calibration: Calibration;
}

const STAND_INS = 160;
/** The rest are held out, to show what sound spectra read. */
const FITTED_STAND_INS = 120;

/** Spectra that vary about the class means as the cohort's shapes did. Its residual is played by a wobble and by noise. */
function standIns(axis: Float64Array, means: Matrix, domain: Domain): Matrix {
  const normal = randomNormal.source(seededRandom(0))();
  const noise = (): Float64Array => axis.map(() => normal());
  const directions = unbinnedShapes(domain.components.loadings, axis.length);
  const { sizeOf } = viewerOf(axis);
  const window = 2 * Math.ceil(axis.length / domain.components.centre.length) + 1;
  const smooth = savitzkyGolayFilter(featureAxis(axis.length), { window, degree: 1, derivative: 0 });
  return range(STAND_INS).map((row) => {
    const spectrum = means[row % means.length].slice();
    const length = sizeOf(spectrum) * Math.sqrt(axis.length);
    directions.forEach((direction, a) =>
      addScaled(spectrum, length * Math.sqrt(domain.variances[a]) * normal(), direction),
    );
    for (const rest of [smooth(noise()), noise()]) {
      addScaled(spectrum, length * Math.sqrt(domain.residual / dot(rest, rest)), rest);
    }
    return spectrum;
  });
}

/** Stand-ins vary less than patients do. */
const LEAST_USUAL = 0.3;
const WIDEST_USUAL = 10;
/** No model could have learnt from a cohort that varied by more than this many times what upsets it. */
const USUAL_IN_GROSS = 3;

/** Shapes say nothing of a cohort's baselines and gains, so those are taken to be as wide as is credible. */
const isUnseen = (meter: Meter): boolean => ['baseline', 'gain'].includes(disturbanceOf(meter).family);

function credible(meter: Meter, tolerance: Tolerance): Tolerance {
  const most = isUnseen(meter) ? USUAL_IN_GROSS * (tolerance.gross ?? Infinity) : Infinity;
  return { ...tolerance, usual: Math.max(LEAST_USUAL, Math.min(tolerance.usual, most)) };
}

/** Each class's mean, and spectra a third of the way from it to the cohort's, where a disturbance tells more. */
function trialSpectra(means: Matrix): Matrix {
  const typical = columnMeans(means);
  return [...means, ...means.map((mean) => columnMeans([mean, mean, typical]))];
}

/** The guard of a model that was trained without one. It holds nothing of its replicates, so it has no two-person check. */
export function guardFromClassMeans(model: EarlierModel, technique: Technique): Guard {
  const axis = new Float64Array(model.axis);
  const means = toTyped(model.classMeans);
  const spectra = standIns(axis, means, model.familiarity.domain);
  const gauge = fitGauge(axis, spectra.slice(0, FITTED_STAND_INS), technique);
  const readings = spectra.slice(FITTED_STAND_INS).map((spectrum) => readMeters(gauge, spectrum));
  const usual = usualStrengths(readings).map((strength, k) => (isUnseen(gauge.meters[k]) ? WIDEST_USUAL : strength));
  const trials = trialSpectra(means).map((spectrum, row) =>
    scoreEach(
      model.pipeline,
      axis,
      trialsOf(gauge, usual, spectrum, row % 2 === 0 ? 1 : -1).map((copy) => [copy]),
    ).map((scores) => scores && probabilitiesOf(model.calibration.usual, scores)),
  );
  return {
    meters: gauge.meters,
    tolerances: measureTolerances(usual, trials).map((tolerance, k) => credible(gauge.meters[k], tolerance)),
    measuredOn: 'class-means',
    twoPeople: null,
  };
}
