import { Refusal } from '../refusal.ts';
import type { Range, Technique, WorkingUnit } from '../spectrum/spectrum.ts';
import { within } from './band-shape.ts';
import { defaultMinimum } from './default-minimum.ts';
import { LIMIT_DESCRIPTIONS, LIMIT_IDS, type LimitId, NO_LIMITS } from './limits.ts';
import type { Protocol } from './protocol.ts';
import { PRESET_PROTOCOLS } from './protocols.ts';
import type { RefinedLimits } from './refined-limits.ts';
import { STRETCH_REGION, waterRegion } from './water.ts';

/** As much of a model as its checks need. */
export interface ModelFacts {
  range: Range;
  unit: WorkingUnit;
  usualReplicates: number;
  context?: { technique?: Technique | null } | null;
  qualityLimits?: RefinedLimits | null;
}

const LENIENT_WATER_LIMIT = 1.5;

/** The protocol for screening with a model and no assay. Its technique is a guess where the model names none. */
export function protocolForModel(
  model: ModelFacts,
  { replicates = model.usualReplicates, drying = false }: { replicates?: number; drying?: boolean } = {},
): Protocol {
  const refined = model.qualityLimits;
  const technique = refined?.technique ?? model.context?.technique ?? (model.unit === 'counts' ? 'raman' : 'ftir');
  if (drying && technique === 'raman')
    throw new Refusal('Drying can only be followed by FTIR, and this model is for Raman.');
  const shipped = PRESET_PROTOCOLS[technique === 'ftir' ? 'atr-serum' : 'raman-serum'];
  const { maxSaturatedPoints, maxSpikes } = shipped.limits;
  const limits = refined?.limits ?? { ...NO_LIMITS, maxSaturatedPoints, maxSpikes };
  const cohortWater = (refined && waterRegion(refined.range)) ?? undefined;
  // Drying is followed on the best band that the files offer, which a limit set on a lesser one does not suit.
  const dryingLimit = (cohortWater === STRETCH_REGION ? limits.maxWater : null) ?? LENIENT_WATER_LIMIT;
  return {
    ...shipped,
    specimen: 'specimen',
    range: model.range,
    checksBeyondRange: true,
    waterFrom: drying ? undefined : cohortWater,
    drying: { ...shipped.drying, mode: drying ? 'adaptive' : 'none' },
    replicates: { target: replicates, minimum: defaultMinimum(replicates) },
    secondsBetweenScans: null,
    bands: refined?.bands ?? { ...shipped.bands, signal: model.range },
    axisTemplate: refined?.axisTemplate,
    limits: { ...limits, maxWater: drying ? dryingLimit : limits.maxWater },
  };
}

function shippedProtocol({ technique, samplingMode }: Protocol): Protocol {
  return PRESET_PROTOCOLS[
    technique === 'raman' ? 'raman-serum' : samplingMode === 'atr' ? 'atr-serum' : 'saliva-slide'
  ];
}

/**
 * The assay's protocol with the limits that its model's cohort suggests. A limit that the manager has changed from the
 * shipped one stays, and so does one that the cohort measured on other bands than the assay does.
 */
export function withRefinedLimits(
  protocol: Protocol,
  { qualityLimits: refined }: Pick<ModelFacts, 'qualityLimits'>,
): Protocol {
  const isModelsOwn = protocol.checksBeyondRange === true;
  if (isModelsOwn || refined?.technique !== protocol.technique) return protocol;
  const shipped = shippedProtocol(protocol);
  const { bands, range } = protocol;
  const { axisTemplate } = refined;
  const signalRegion = within(bands.signal, range) ? bands.signal : range;
  const isSameSignal = signalRegion.every((end, i) => Math.abs(end - refined.bands.signal[i]) < 10);
  const isAlike: Partial<Record<LimitId, boolean>> = {
    maxWater: waterRegion(range) === waterRegion(refined.range),
    maxAxisShift:
      bands.axisReference === shipped.bands.axisReference &&
      axisTemplate !== undefined &&
      within(axisTemplate.range, range),
    minMarker: isSameSignal && bands.marker === refined.bands.marker,
    maxBlank: bands.blank === refined.bands.blank && bands.specimen === refined.bands.specimen,
    minSignalToNoise: isSameSignal,
    maxDisagreement: isSameSignal,
  };
  const taken = LIMIT_IDS.filter(
    (id) =>
      refined.limits[id] !== null &&
      protocol.limits[id] === shipped.limits[id] &&
      (isAlike[id] ?? (isSameSignal || !LIMIT_DESCRIPTIONS[id].unit.includes('signal'))),
  );
  return {
    ...protocol,
    axisTemplate: isAlike.maxAxisShift ? axisTemplate : undefined,
    limits: { ...protocol.limits, ...Object.fromEntries(taken.map((id) => [id, refined.limits[id]])) },
  };
}
