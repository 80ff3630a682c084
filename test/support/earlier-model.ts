/** A model as Amide 0.2.0 would have stored it: with a second familiarity limit, and no guard. */
export const asFileTwo = (model) => ({
  ...model,
  version: 2,
  guard: undefined,
  processedFamiliarity: model.familiarity,
});

/** With meters that read nothing, to show that a test's disturbance would otherwise do harm. */
export function unguarded(model) {
  const meters = model.guard.meters.map((meter) => ({ ...meter, weights: meter.weights.map(() => 0), offset: 0 }));
  return { ...model, guard: { ...model.guard, meters, twoPeople: null } };
}
