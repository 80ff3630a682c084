import { identifierKey } from '../identifiers.ts';
import type { Technique } from '../spectrum/spectrum.ts';

/** The published position in cm-1, and a rough height against the others, which only tells materials apart. */
type ListedBand = readonly [position: number, height: number];

interface Standard {
  /** The reserved ID, which is also the material's name. */
  material: string;
  /** For a material whose bands lie differently in each way of measuring it. */
  mode?: string;
  technique: Technique;
  bands: readonly ListedBand[];
  /** Its other strong bands, which are too broad, crowded or saturated to measure. */
  others: readonly number[];
}

const INFRARED_POLYSTYRENE = {
  material: 'Polystyrene',
  technique: 'ftir',
  others: [540, 698, 755, 1452, 1493],
} as const;

/**
 * Raman positions are ASTM E1840's, but for silicon. Its C–H stretches are left out: they are crowded, and many
 * detectors barely see them. Its acetonitrile is mixed with toluene, and the neat liquid reads about 1 cm-1 higher.
 */
// prettier-ignore
export const STANDARDS = {
  polystyrene: {
    material: 'Polystyrene', technique: 'raman', others: [795.8, 1155.3, 1190, 1583.1],
    bands: [[620.9, 0.16], [1001.4, 1], [1031.8, 0.22], [1450.5, 0.08], [1602.3, 0.22]],
  },
  acetonitrile: {
    material: 'Acetonitrile', technique: 'raman', others: [1375],
    bands: [[378.5, 0.25], [919, 0.45], [2253.7, 1]],
  },
  cyclohexane: {
    material: 'Cyclohexane', technique: 'raman', others: [1157.6],
    bands: [[801.3, 1], [1028.3, 0.2], [1266.4, 0.17], [1444.4, 0.15]],
  },
  naphthalene: {
    material: 'Naphthalene', technique: 'raman', others: [1147.2],
    bands: [[513.8, 0.35], [763.8, 0.45], [1021.6, 0.17], [1382.2, 1], [1464.5, 0.15], [1576.6, 0.16]],
  },
  benzonitrile: {
    material: 'Benzonitrile', technique: 'raman', others: [751.3, 767.1, 1026.6, 1177.9, 1192.6],
    bands: [[460.9, 0.2], [1000.7, 1], [1598.9, 0.45], [2229.4, 0.8]],
  },
  silicon: { material: 'Silicon', technique: 'raman', others: [], bands: [[520.7, 1]] },
  'polystyrene-film': {
    ...INFRARED_POLYSTYRENE, mode: 'in transmission',
    bands: [[906.6, 0.4], [1028.3, 0.65], [1154.5, 0.22], [1601.2, 1], [3060, 0.8]],
  },
  'polystyrene-atr': {
    ...INFRARED_POLYSTYRENE, mode: 'by ATR',
    bands: [[906.1, 0.6], [1027.7, 0.9], [1154.5, 0.22], [1601, 1], [3059.7, 0.4]],
  },
} as const satisfies Record<string, Standard>;

export type StandardId = keyof typeof STANDARDS;

const STANDARD_IDS = Object.keys(STANDARDS) as StandardId[];

export const standardsOf = (technique: Technique): StandardId[] =>
  STANDARD_IDS.filter((id) => STANDARDS[id].technique === technique);

/** As it stands in a sentence. */
export function nameOfStandard(id: StandardId): string {
  const { material, mode }: Standard = STANDARDS[id];
  return [material.toLowerCase(), mode].filter(Boolean).join(' ');
}

const MATERIALS = new Map(STANDARD_IDS.map((id) => [identifierKey(STANDARDS[id].material), STANDARDS[id].material]));

/** The material that an ID or a file's name begins with, such as `polystyrene 2 Jan.csv`; null for any other. */
export function materialNamedBy(name: string): string | null {
  return MATERIALS.get(/^(?:SIM-)?(\p{L}*)/u.exec(identifierKey(name))?.[1] ?? '') ?? null;
}

/** No patient can have this ID. */
export const isStandardsId = (id: string): boolean => MATERIALS.has(identifierKey(id));
