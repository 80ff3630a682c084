import { max, min } from 'd3-array';
import { LIMIT_DESCRIPTIONS, LIMIT_IDS, type LimitId, type Limits } from './limits.ts';
import { type ModelFacts, withRefinedLimits } from './model-protocol.ts';
import type { Protocol } from './protocol.ts';

/** A scan passes these only if it passes each of those. */
export function strictestLimits(all: Limits[]): Limits {
  const strictest = (id: LimitId): number | null =>
    (LIMIT_DESCRIPTIONS[id].bound === 'at least' ? max : min)(all, (limits) => limits[id]) ?? null;
  return Object.fromEntries(LIMIT_IDS.map((id) => [id, strictest(id)])) as Limits;
}

/**
 * What one test's scans are checked against. In a panel every test has the `shared` limits, so that all use the same
 * replicates, and a model that came later may only tighten them for itself. The axis is each model's own affair, since
 * it is measured against that model's cohort.
 */
export function protocolOfTest(
  protocol: Protocol,
  model: Pick<ModelFacts, 'qualityLimits'> | null,
  shared: Limits | undefined,
): Protocol {
  const own = model ? withRefinedLimits(protocol, model) : protocol;
  if (!shared) return own;
  const limits = model ? strictestLimits([own.limits, shared]) : shared;
  return { ...own, limits: { ...limits, maxAxisShift: own.limits.maxAxisShift } };
}
