import { sum } from 'd3-array';
import type { AssayQuantity } from '../amounts.ts';
import type { PresetId } from '../quality/protocols.ts';
import { Refusal } from '../refusal.ts';
import { chanceFrom } from './chance.ts';
import { CONSTITUENTS, type SpecimenKind } from './specimen.ts';
import type { Analyte } from './substances.ts';

/** A serum's true values, as a reference method would print them. */
export type Chemistry = Record<Analyte, number>;

export const ANALYTES: Record<Analyte, AssayQuantity> = {
  glucose: { name: 'Glucose', unit: 'mmol/L', referenceRange: { low: 3.9, high: 7.8 } },
  protein: { name: 'Total protein', unit: 'g/L', referenceRange: { low: 60, high: 80 } },
};

const CONTROL_POOLS: Partial<Record<SpecimenKind, Chemistry>> = {
  'positive-control': { glucose: 9, protein: 64 },
  'negative-control': { glucose: 5, protein: 74 },
};

export const hasChemistry = (protocol: PresetId): boolean => CONSTITUENTS[protocol].some(({ analyte }) => analyte);

/** Of a hospital's patients, unrelated to their class: about one in four has raised glucose. A blank has none. */
export function drawChemistry(kind: SpecimenKind, seed: number): Chemistry | undefined {
  if (kind !== 'positive' && kind !== 'negative') return CONTROL_POOLS[kind];
  const chance = chanceFrom(seed);
  const glucose = chance.between(0, 1) < 0.3 ? chance.between(7, 13) : 5.2 * Math.exp(0.18 * chance.normal());
  return { glucose: Number(glucose.toFixed(1)), protein: Math.round(70 + 7.5 * chance.normal()) };
}

/** Scales the constituents of each analyte together until they add up to its value, so albumin keeps its ratio to globulin. */
export function withChemistry(protocol: PresetId, specimen: number[], chemistry: Chemistry): number[] {
  if (!hasChemistry(protocol)) throw new Refusal(`${protocol} is not serum, so it has no glucose or total protein.`);
  const constituents = CONSTITUENTS[protocol];
  const totalOf = (wanted: Analyte): number =>
    sum(constituents, ({ analyte, spread }, i) =>
      analyte?.[0] === wanted ? analyte[1] * Math.exp(spread * specimen[i]) : 0,
    );
  return constituents.map(
    ({ analyte, spread }, i) =>
      specimen[i] + (analyte ? Math.log(chemistry[analyte[0]] / totalOf(analyte[0])) / spread : 0),
  );
}
