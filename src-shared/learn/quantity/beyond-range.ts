import { coversOnceAligned, resample } from '../../spectrum/resample.ts';
import type { Spectrum } from '../../spectrum/spectrum.ts';
import { viewerOf } from '../guard/gauge.ts';
import { gaugeOf } from '../guard/guard.ts';
import { centred, dot } from '../kernels/dense.ts';
import type { QuantityModel } from '../model.ts';
import { columnMeans } from '../rows.ts';

/** Of the spectrum. More would make a thin film or another specimen pass for the cohort's. */
const MOST_CHANGE = 0.25;

/**
 * A sample far outside the validated range is unfamiliar for that very reason. These are its replicates with the excess
 * taken out, along the way in which the cohort's high samples differ from its low ones. Null where that would change too much.
 */
export function broughtIntoRange(model: QuantityModel, replicates: Spectrum[], value: number): Spectrum[] | null {
  const { classMeans, classMeanScores } = model;
  const last = classMeans.length - 1;
  const [[low], [high]] = [classMeanScores[0], classMeanScores[last]];
  const steps = (value - (value > high ? high : low)) / (high - low);
  const excess = centred([classMeans[last]], classMeans[0])[0].map((difference) => steps * difference);
  const spectra = replicates.map((spectrum) => resample(spectrum, model.axis, coversOnceAligned));
  const mean = columnMeans(spectra);
  if (!(dot(excess, excess) <= MOST_CHANGE ** 2 * dot(mean, mean))) return null;
  const { axis: x } = gaugeOf(model);
  const { sizeOf } = viewerOf(x);
  return spectra.map((y) => {
    const share = sizeOf(y) / sizeOf(mean);
    return { x, y: y.map((own, point) => own - share * excess[point]) };
  });
}
