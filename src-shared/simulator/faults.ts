import type { PresetId } from '../quality/protocols.ts';

const ALL: PresetId[] = ['atr-serum', 'saliva-slide', 'raman-serum'];
const INFRARED: PresetId[] = ['atr-serum', 'saliva-slide'];

/** Each fault, and the protocols in which it can happen. */
const PROTOCOLS_OF = {
  'weak-signal': ALL,
  'strong-signal': INFRARED,
  noise: ALL,
  vapour: INFRARED,
  'carbon-dioxide': INFRARED,
  wet: INFRARED,
  ethanol: ['atr-serum'],
  'dirty-background': INFRARED,
  background: INFRARED,
  empty: ALL,
  'shifted-axis': ALL,
  spikes: ['raman-serum'],
  saturation: ['raman-serum'],
  'no-marker': ['saliva-slide'],
  medium: ALL,
  'odd-deposit': ALL,
} satisfies Record<string, PresetId[]>;

export type Fault = keyof typeof PROTOCOLS_OF;

export const FAULTS = Object.keys(PROTOCOLS_OF) as Fault[];

export function faultsOf(protocol: PresetId): Fault[] {
  return FAULTS.filter((fault) => PROTOCOLS_OF[fault].some((id) => id === protocol));
}
