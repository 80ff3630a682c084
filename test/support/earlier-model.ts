import { distancesFrom, familiarityLimit, fitDomain } from '../../src-shared/learn/familiarity.ts';
import { applySteps, divideAtFeatures } from '../../src-shared/learn/pipeline.ts';
import { asSamples, asSingleSpectra } from '../../src-shared/learn/rows.ts';
import { resample } from '../../src-shared/spectrum/resample.ts';

/** A model as Amide 0.1.0 would have stored it. */
export const asFileOne = (model) => ({ ...model, version: 1, guard: undefined });

/** And as 0.2.0 would, with a second familiarity limit from its training cohort. */
export function asFileTwo(model, { axis: x, spectra }) {
  const rows = asSamples(Float64Array.from(model.axis), [spectra.map((y) => resample({ x, y }, model.axis))]);
  const { values } = applySteps(divideAtFeatures(model.pipeline.steps)[0], asSingleSpectra(rows));
  const domain = fitDomain({ values, patients: [...values.keys()] });
  const limit = familiarityLimit(distancesFrom(domain, values));
  return { ...asFileOne(model), version: 2, processedFamiliarity: { domain, limit } };
}

/** With meters that read nothing, to show that a test's disturbance would otherwise do harm. */
export function unguarded(model) {
  const meters = model.guard.meters.map((meter) => ({ ...meter, weights: meter.weights.map(() => 0), offset: 0 }));
  return { ...model, guard: { ...model.guard, meters, twoPeople: null } };
}
