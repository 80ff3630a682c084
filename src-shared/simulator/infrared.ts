import { addBands, type Band, renderBands, scaleBands } from './bands.ts';
import type { Chance } from './chance.ts';
import type { Fault } from './faults.ts';
import * as substance from './substances.ts';

export interface Deposit {
  x: Float64Array;
  bands: Band[];
  fault: Fault | null;
  concentration: number;
  chance: Chance;
}

const NOISE = 1.2e-4;

/** Diamond lets little light through from 1900 to 2300, and the source and detector fade at the ends. */
const noiseShape = (wavenumber: number, isAtr: boolean): number =>
  1 + (isAtr && wavenumber > 1900 && wavenumber < 2300 ? 3 : 0) + (wavenumber < 750 || wavenumber > 3700 ? 1 : 0);

function singleBeam(x: Float64Array, chance: Chance): Float64Array {
  const air = renderBands(x, [...scaleBands(substance.VAPOUR, 0.3), ...scaleBands(substance.CARBON_DIOXIDE, 0.35)]);
  return renderBands(x, substance.SINGLE_BEAM).map((light, i) => light * 10 ** -air[i] + NOISE * chance.normal());
}

/** Sets up one deposit, on a crystal or a slide, and returns its scanner, which takes the share of it that is water. */
export function infraredDeposit(deposit: Deposit, isAtr: boolean): (wetness: number) => Float64Array {
  const { x, fault, chance } = deposit;
  if (fault === 'background') return () => singleBeam(x, chance);
  const when = (wanted: Fault, low: number, high: number, otherwise = 0): number =>
    fault === wanted ? chance.between(low, high) : otherwise;

  // A film thicker than the evanescent wave adds nothing, so ATR feels concentration less than a slide does.
  const usual = deposit.concentration ** (isAtr ? 0.5 : 1) * Math.exp((isAtr ? 0.08 : 0.2) * chance.normal());
  const weak = isAtr ? when('weak-signal', 0.08, 0.15, usual) : when('weak-signal', 0.008, 0.018, usual);
  const thickness = fault === 'empty' ? 0 : when('strong-signal', 7.5, 10, weak);
  const shift = when('shifted-axis', 16, 24) * chance.sign() + 0.2 * chance.normal();
  const marker = isAtr || fault === 'no-marker' ? [] : scaleBands(substance.THIOCYANATE, chance.between(0.6, 1.6));
  const solids = [
    ...scaleBands([...deposit.bands, ...marker], when('medium', 0.2, 0.3, 1)),
    ...scaleBands(substance.MEDIUM, when('medium', 0.4, 0.6)),
  ];
  const film = renderBands(x, scaleBands(solids, thickness), shift);
  const water = renderBands(x, scaleBands(substance.WATER, fault === 'empty' ? 0 : isAtr ? 1 : 4 * usual), shift);

  const lasting = renderBands(x, scaleBands(substance.RESIDUE, -when('dirty-background', 0.15, 0.3) * usual));
  const [offset, slope] = [chance.normal(), chance.normal()].map((value) => value * (isAtr ? 0.002 : 0.02));
  const baseline = x.map((position, i) => lasting[i] + (isAtr ? 0 : 0.1) + offset + (slope * (position - 2000)) / 2000);
  const ethanol = when('ethanol', 0.15, 0.4);
  const vapour = when('vapour', 0.05, 0.1, chance.between(0, 0.001)) * usual * chance.sign();
  const carbonDioxide = when('carbon-dioxide', 0.12, 0.4, chance.between(0, 0.006)) * usual * chance.sign();
  const noise = when('noise', 0.025, 0.05, NOISE / usual) * usual;

  return (wetness) => {
    const drift = 1e-4 * chance.normal();
    const y = baseline.map(
      (base, i) =>
        base + drift + wetness * water[i] + (1 - wetness) * film[i] + noise * noiseShape(x[i], isAtr) * chance.normal(),
    );
    // Most of the ethanol leaves with the water; the film traps the rest.
    if (ethanol > 0) addBands(x, y, substance.ETHANOL, ethanol * (0.5 + 0.5 * wetness));
    addBands(x, y, substance.VAPOUR, vapour + 2e-4 * chance.normal());
    addBands(x, y, substance.CARBON_DIOXIDE, carbonDioxide + 1e-3 * chance.normal());
    return y;
  };
}
