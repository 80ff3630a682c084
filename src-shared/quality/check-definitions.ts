import type { Range } from '../spectrum/spectrum.ts';
import { shiftFromTemplate } from './axis-shift.ts';
import { around, prominence } from './band-shape.ts';
import type { LimitId } from './limits.ts';
import * as measure from './measures.ts';
import type { Protocol } from './protocol.ts';
import type { Scan } from './scan.ts';
import { USUAL_WATER_REGION, waterRegion } from './water.ts';

export interface CheckDefinition {
  id: string;
  limit: LimitId;
  /** What a file must cover to answer; null where the protocol names no band for the check. */
  region: (protocol: Protocol, scan: Scan) => Range | null;
  /** `scale` is the band height against which a fault is sized. NaN if the file cannot answer, null if nothing can. */
  value: (scan: Scan, protocol: Protocol, scale: number) => number | null;
  /** Whether it can be told while the drop is still wet. */
  early?: true;
  /** Faults that can make this check fail too. The operator is told of those and not of this. */
  spoiltBy?: string[];
  /** In both, {surface} is the crystal, slide or holder. */
  cause: string;
  remedy: string;
}

const HIGHEST_SIGNAL_TO_NOISE = 1e6;
const MARKER_REACH = 30;

const FAINT = ['noise', 'weak-signal'];

/** Told from a cohort's band pattern where there is one, and otherwise from a reference band. */
const SHIFTED_AXIS = {
  id: 'axis',
  limit: 'maxAxisShift',
  cause: 'The wavenumber axis is shifted',
  remedy: 'Calibrate the instrument and repeat',
} as const;

const signalRegion = (_: Protocol, scan: Scan): Range => scan.signalRegion;
const percent = (height: number, scale: number): number => (100 * height) / scale;

/** Causes come before their effects, since the first check to fail gives the instruction. */
export const CHECK_DEFINITIONS: CheckDefinition[] = [
  {
    id: 'saturation',
    limit: 'maxSaturatedPoints',
    region: signalRegion,
    value: ({ raw }, { range, technique }) => measure.saturation(raw, range, technique).points,
    early: true,
    cause: 'The detector is saturated',
    remedy: 'Lower the exposure or use less sample, and repeat',
  },
  {
    id: 'ceiling',
    limit: 'detectorCeiling',
    region: signalRegion,
    value: ({ raw }, { range, technique }) => measure.saturation(raw, range, technique).top,
    cause: 'The detector is saturated',
    remedy: 'Lower the exposure or use less sample, and repeat',
  },
  {
    id: 'strong-signal',
    limit: 'maxSignal',
    region: signalRegion,
    value: ({ signal }) => signal,
    early: true,
    cause: 'Too much signal',
    remedy: 'Repeat with less sample',
  },
  {
    id: 'spikes',
    limit: 'maxSpikes',
    region: signalRegion,
    value: ({ spikes }) => spikes,
    cause: 'Too many cosmic spikes',
    remedy: 'Scan again, with a shorter exposure if it recurs',
  },
  {
    id: 'ethanol',
    limit: 'maxEthanol',
    region: () => measure.ETHANOL_REGION,
    value: ({ spectrum }, _, scale) => percent(measure.ethanolHeight(spectrum), scale),
    early: true,
    spoiltBy: FAINT,
    cause: 'Ethanol on the {surface}',
    remedy: 'Clean and repeat',
  },
  {
    id: 'vapour',
    limit: 'maxVapour',
    region: () => measure.VAPOUR_REGION,
    value: ({ spectrum }, _, scale) => percent(Math.abs(measure.vapourHeight(spectrum)), scale),
    early: true,
    spoiltBy: FAINT,
    cause: 'Water vapour in the beam',
    remedy: 'Let the purge settle, take a new background and repeat',
  },
  {
    id: 'carbon-dioxide',
    limit: 'maxCarbonDioxide',
    region: () => measure.CARBON_DIOXIDE_REGION,
    value: ({ spectrum }, _, scale) => percent(Math.abs(measure.carbonDioxideHeight(spectrum)), scale),
    early: true,
    spoiltBy: FAINT,
    cause: 'Carbon dioxide (CO2) in the beam',
    remedy: 'Keep your breath away, take a new background and repeat',
  },
  {
    id: 'blank',
    limit: 'maxBlank',
    region: ({ bands: { blank, specimen }, technique }) => {
      if (blank === null || specimen === null) return null;
      const { valley } = measure.BAND_SCALE[technique];
      return [Math.min(blank, specimen) - valley, Math.max(blank, specimen) + valley];
    },
    value: ({ spectrum }, { bands, technique }) =>
      measure.blankRatio(spectrum, bands.blank ?? NaN, bands.specimen ?? NaN, technique),
    spoiltBy: ['noise'],
    cause: 'The blank or transport medium dominates',
    remedy: 'Repeat, with a new specimen if it recurs',
  },
  {
    ...SHIFTED_AXIS,
    region: ({ axisTemplate }) => axisTemplate?.range ?? null,
    value: ({ spectrum }, { axisTemplate }) => {
      const shift = axisTemplate ? shiftFromTemplate(spectrum, axisTemplate) : null;
      return shift && Math.abs(shift);
    },
    spoiltBy: [...FAINT, 'vapour', 'blank'],
  },
  {
    id: 'water',
    limit: 'maxWater',
    region: ({ technique, waterFrom }, { range }) =>
      technique === 'ftir' ? (waterFrom ?? waterRegion(range) ?? USUAL_WATER_REGION) : null,
    value: ({ water }) => water.index,
    spoiltBy: ['noise'],
    cause: 'Residual water: the sample is still wet',
    remedy: 'Repeat, and let it dry fully',
  },
  {
    id: 'weak-signal',
    limit: 'minSignal',
    region: signalRegion,
    value: ({ signal }) => signal,
    spoiltBy: ['blank'],
    cause: 'Too little signal',
    remedy: 'Repeat with the sample centred in the beam',
  },
  {
    id: 'noise',
    limit: 'minSignalToNoise',
    region: signalRegion,
    value: ({ noise }, _, scale) => Math.min(HIGHEST_SIGNAL_TO_NOISE, scale / noise),
    early: true,
    cause: 'Too much noise for the signal',
    remedy: 'Check the beam and the scan time, and repeat',
  },
  {
    id: 'negative-bands',
    limit: 'maxNegativeBand',
    region: () => measure.NEGATIVE_BAND_REGION,
    value: ({ spectrum }, _, scale) => percent(measure.negativeBandDepth(spectrum), scale),
    early: true,
    spoiltBy: ['noise'],
    cause: 'Negative bands from a dirty background',
    remedy: 'Clean the {surface}, take a new background and repeat',
  },
  {
    ...SHIFTED_AXIS,
    region: ({ axisTemplate, bands: { axisReference }, technique }) => {
      const { search, foot } = measure.BAND_SCALE[technique];
      return axisTemplate || axisReference === null ? null : around(axisReference, search + 1.25 * foot);
    },
    value: ({ spectrum }, { bands, technique }) =>
      Math.abs(measure.shiftFromBand(spectrum, bands.axisReference ?? NaN, technique)),
    spoiltBy: [...FAINT, 'water', 'vapour', 'blank'],
  },
  {
    id: 'marker',
    limit: 'minMarker',
    region: ({ bands: { marker } }) => (marker === null ? null : around(marker, 1.25 * MARKER_REACH)),
    value: ({ spectrum }, { bands }, scale) => percent(prominence(spectrum, bands.marker ?? NaN, MARKER_REACH), scale),
    spoiltBy: [...FAINT, 'water', 'axis'],
    cause: 'The marker band at {marker} cm⁻¹ is missing',
    remedy: 'Repeat, with a new specimen if it recurs',
  },
];
