import { NO_LIMITS } from './limits.ts';
import type { Protocol } from './protocol.ts';

export const PRESET_IDS = ['atr-serum', 'saliva-slide', 'raman-serum'] as const;
export type PresetId = (typeof PRESET_IDS)[number];

export interface ProtocolPreset {
  id: PresetId;
  name: string;
  description: string;
  protocol: Protocol;
}

/** The largest protocols in use take 25 replicates, and repeat a few. */
export const MOST_USUAL_REPLICATES = 30;

const NO_DRYING: Protocol['drying'] = { mode: 'none', fixedScans: 10, steadyPercent: 2 };
const TRIPLICATE: Protocol['replicates'] = { target: 3, minimum: 2 };

export const PRESET_PROTOCOLS: Record<PresetId, Protocol> = {
  'atr-serum': {
    technique: 'ftir',
    samplingMode: 'atr',
    specimen: 'serum',
    range: [650, 4000],
    drying: { ...NO_DRYING, mode: 'adaptive' },
    scansPerReplicate: 1,
    replicates: TRIPLICATE,
    secondsBetweenScans: 120,
    bands: { signal: [1480, 1720], axisReference: 1540, marker: null, blank: 1080, specimen: 1545 },
    limits: {
      ...NO_LIMITS,
      minSignal: 0.08,
      maxSignal: 1.2,
      minSignalToNoise: 100,
      maxSaturatedPoints: 3,
      maxWater: 1,
      maxVapour: 2,
      maxCarbonDioxide: 10,
      maxEthanol: 4,
      maxNegativeBand: 3,
      maxAxisShift: 10,
      maxBlank: 1.5,
      maxDisagreement: 15,
    },
    routine: [
      'Clean the crystal with water, then ethanol, and let it dry.',
      'Take a new background.',
      'Put 1 µL of serum on the centre of the crystal.',
      'Scan every 2 minutes until the Bench says that it is dry.',
    ],
  },
  'saliva-slide': {
    technique: 'ftir',
    samplingMode: 'transflection',
    specimen: 'saliva',
    range: [800, 4000],
    drying: NO_DRYING,
    scansPerReplicate: 1,
    replicates: TRIPLICATE,
    secondsBetweenScans: null,
    bands: { signal: [1480, 1720], axisReference: 1545, marker: 2058, blank: 1080, specimen: 1545 },
    limits: {
      ...NO_LIMITS,
      minSignal: 0.01,
      maxSignal: 2,
      minSignalToNoise: 30,
      maxSaturatedPoints: 3,
      maxWater: 2.5,
      maxVapour: 3,
      maxCarbonDioxide: 15,
      maxNegativeBand: 6,
      maxAxisShift: 12,
      minMarker: 0.5,
      maxBlank: 3,
      maxDisagreement: 50,
    },
    routine: [
      'Put three deposits on a clean reflective slide and let them dry.',
      'Take a new background on a clean part of the slide.',
      'Centre the next deposit under the beam and scan it once.',
    ],
  },
  'raman-serum': {
    technique: 'raman',
    samplingMode: 'backscatter',
    specimen: 'serum',
    range: [600, 1800],
    drying: NO_DRYING,
    scansPerReplicate: 1,
    replicates: TRIPLICATE,
    secondsBetweenScans: null,
    bands: { signal: [600, 1800], axisReference: 1003, marker: null, blank: 810, specimen: 1657 },
    limits: {
      ...NO_LIMITS,
      minSignalToNoise: 10,
      maxSaturatedPoints: 3,
      maxAxisShift: 6,
      maxSpikes: 5,
      maxBlank: 18,
      maxDisagreement: 50,
    },
    routine: [
      'Check the axis on silicon (520.7 cm⁻¹) at the start of the day.',
      'Clean the holder, and take a new dark background.',
      'Load the serum, focus, close the cover and scan.',
    ],
  },
};

export const PROTOCOL_PRESETS: ProtocolPreset[] = [
  {
    id: 'atr-serum',
    name: 'Serum on ATR, with drying',
    description: 'Three drops of serum, each scanned on the crystal until it is dry.',
    protocol: PRESET_PROTOCOLS['atr-serum'],
  },
  {
    id: 'saliva-slide',
    name: 'Dried saliva on a slide',
    description: 'Three dried deposits on a reflective slide, one FTIR scan each.',
    protocol: PRESET_PROTOCOLS['saliva-slide'],
  },
  {
    id: 'raman-serum',
    name: 'Serum by Raman',
    description: 'Three Raman scans of liquid serum, with cosmic spikes repaired.',
    protocol: PRESET_PROTOCOLS['raman-serum'],
  },
];
