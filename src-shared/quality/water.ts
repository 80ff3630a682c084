import type { Range, Spectrum } from '../spectrum/spectrum.ts';
import { level, within } from './band-shape.ts';

export interface WaterReading {
  /** About 7 for water, and below 1 for a dry film of serum. */
  index: number;
  /** The heights behind the index: one grows with the water and the other with the film. */
  water: number;
  film: number;
}

interface WaterGauge {
  region: Range;
  /** How far the index of a dry film may lie beyond those of its cohort: the lesser bands feel the specimen more. */
  allowance: number;
  read: (spectrum: Spectrum) => Omit<WaterReading, 'index'>;
}

const HIGHEST_INDEX = 10;

const amideTwo = (spectrum: Spectrum): number => level(spectrum, 1545, 10) - level(spectrum, 1785, 15);

/** Water's three bands, best first. The lesser two are scaled to read like the first on serum. */
const GAUGES: WaterGauge[] = [
  {
    // The O-H stretch, at 3400 rather than at its top, which protein's amide A shares.
    region: [1535, 3420],
    allowance: 0.1,
    read: (spectrum) => {
      const below = level(spectrum, 2600, 40);
      const above = level(spectrum, 3900, 40);
      const baseline = Number.isNaN(above) ? below : below + ((above - below) * 800) / 1300;
      return { water: level(spectrum, 3400, 20) - baseline, film: amideTwo(spectrum) };
    },
  },
  {
    // The H-O-H bend, as what it adds to amide I.
    region: [1535, 1800],
    allowance: 0.25,
    read: (spectrum) => {
      const film = amideTwo(spectrum);
      return { water: 2 * (level(spectrum, 1640, 10) - level(spectrum, 1785, 15) - film), film };
    },
  },
  {
    // The edge of the libration band, against the sugar and phosphate bands.
    region: [810, 1200],
    allowance: 0.8,
    read: (spectrum) => {
      const low = level(spectrum, 945, 10);
      const high = level(spectrum, 1190, 10);
      const slope = (high - low) / 245;
      return {
        water: (level(spectrum, 820, 10) - (low - 125 * slope)) / 2,
        film: level(spectrum, 1080, 20) - (low + 135 * slope),
      };
    },
  },
];

export const STRETCH_REGION = GAUGES[0].region;

/** The bend lies in the fingerprint region, which nearly every assay acquires. */
export const USUAL_WATER_REGION = GAUGES[1].region;

function gaugeWithin(range: Range): WaterGauge | undefined {
  return GAUGES.find(({ region }) => within(region, range));
}

export function waterAllowance(range: Range): number {
  return gaugeWithin(range)?.allowance ?? NaN;
}

/** The region from which water is read within a range; null if it holds no water band. */
export function waterRegion(range: Range): Range | null {
  return gaugeWithin(range)?.region ?? null;
}

/** All NaN if the range holds no water band, or the spectrum lacks the one that it holds. */
export function readWater(spectrum: Spectrum, range: Range): WaterReading {
  const { water, film } = gaugeWithin(range)?.read(spectrum) ?? { water: NaN, film: NaN };
  const index = Math.max(0, water) / Math.max(film, water / HIGHEST_INDEX, Number.MIN_VALUE);
  return { index, water, film };
}
