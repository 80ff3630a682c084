import { PRESET_PROTOCOLS, type PresetId } from '../quality/protocols.ts';
import type { Spectrum } from '../spectrum/spectrum.ts';
import { type Band, renderBands } from './bands.ts';
import { chanceFrom } from './chance.ts';
import { gridOf } from './sample.ts';

export const SIMULATED_STANDARD = 'SIM-POLYSTYRENE';

// prettier-ignore
const RAMAN: Band[] = [
  [620.9, 8, 0.14], [795.8, 22, 0.08], [1001.4, 8, 1], [1031.8, 11, 0.24], [1155.3, 13, 0.1], [1190, 30, 0.14],
  [1450.5, 17, 0.08], [1583.1, 11, 0.09], [1602.3, 10, 0.3],
];
// prettier-ignore
const INFRARED: Band[] = [
  [698, 12, 3.5], [755, 24, 2.2], [906.6, 12, 0.4], [1028.3, 10, 0.65], [1069, 16, 0.25], [1154.5, 9, 0.22],
  [1181, 12, 0.2], [1452, 11, 2.4], [1493, 8, 2.2], [1583, 9, 0.25], [1601.2, 9, 1], [2850, 22, 0.7], [2922, 36, 2.2],
  [3026, 14, 1.9], [3060, 11, 0.7], [3082, 11, 0.5],
];
const SETTINGS: Record<PresetId, { bands: Band[]; height: number; floor: number; noise: number }> = {
  'atr-serum': { bands: INFRARED, height: 0.05, floor: 0.01, noise: 1.2e-4 },
  'saliva-slide': { bands: INFRARED, height: 0.6, floor: 0.04, noise: 8e-4 },
  'raman-serum': { bands: RAMAN, height: 30_000, floor: 900, noise: 45 },
};

/** Polystyrene, on an instrument whose axis reads `shift` cm-1 high. Width, response and signal vary a little by day. */
export function simulateStandard(protocol: PresetId, seed: number, shift = 0): Spectrum {
  const { bands, height, floor, noise } = SETTINGS[protocol];
  const chance = chanceFrom(seed);
  const x = gridOf(PRESET_PROTOCOLS[protocol]);
  const [widening, tilt, gain] = [0.01, 0.02, 0.06].map((spread) => Math.exp(spread * chance.normal()));
  const today = bands.map(([centre, width, own]): Band => {
    return [centre, width * widening, own * height * gain * tilt ** ((centre - x[0]) / (x[x.length - 1] - x[0]))];
  });
  const y = renderBands(x, today, shift + 0.03 * chance.normal());
  return { x, y: y.map((value) => floor + value + noise * chance.normal()) };
}
