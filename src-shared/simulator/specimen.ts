import type { PresetId } from '../quality/protocols.ts';
import { type Band, scaleBands } from './bands.ts';
import type { Chance } from './chance.ts';
import type { Fault } from './faults.ts';
import { type Constituent, SALIVA_INFRARED, SERUM_INFRARED, SERUM_RAMAN } from './substances.ts';

export type SpecimenKind = 'positive' | 'negative' | 'positive-control' | 'negative-control' | 'blank';

/** The distance between the class means, in standard deviations between patients. */
export const DEFAULT_SEPARATION = 5;

export const CONSTITUENTS: Record<PresetId, Constituent[]> = {
  'atr-serum': SERUM_INFRARED,
  'saliva-slide': SALIVA_INFRARED,
  'raman-serum': SERUM_RAMAN,
};

const CLUMP: Record<PresetId, number> = { 'atr-serum': 15, 'saliva-slide': 35, 'raman-serum': 7 };

/** A deposit differs from its specimen by this share of the spread between patients. */
const DEPOSIT_SPREAD = 0.2;

/** Each constituent's amount, in its own standard deviations. A control is a pool, and so sits at its class's mean. */
export function drawSpecimen(protocol: PresetId, kind: SpecimenKind, separation: number, chance: Chance): number[] {
  const side = kind.startsWith('positive') ? 0.5 : -0.5;
  return CONSTITUENTS[protocol].map(
    ({ disease }) => side * separation * disease + (kind.endsWith('control') ? 0 : chance.normal()),
  );
}

/** The bands of one deposit. An odd one has caught a clump of the third constituent: lipid, or carotenoid by Raman. */
export function depositBands(protocol: PresetId, specimen: number[], fault: Fault | null, chance: Chance): Band[] {
  return CONSTITUENTS[protocol].flatMap(({ bands, spread }, i) => {
    const clump = fault === 'odd-deposit' && i === 2 ? CLUMP[protocol] * chance.between(1, 1.3) : 1;
    return scaleBands(bands, clump * Math.exp(spread * (specimen[i] + DEPOSIT_SPREAD * chance.normal())));
  });
}
