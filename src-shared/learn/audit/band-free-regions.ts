import { extent, median, range } from 'd3-array';
import type { Range, WorkingUnit } from '../../spectrum/spectrum.ts';
import { componentScores, principalComponents } from '../features/principal-components.ts';
import { binning } from '../preprocess/binning.ts';
import { columnVariances } from '../preprocess/scale.ts';
import { indicesWhere, type Matrix } from '../rows.ts';
import type { Clues } from './association.ts';

/**
 * Biological matter has next to no bands between its double-bond and X-H stretches, or above the O-H stretch. In the
 * infrared the room's carbon dioxide absorbs in the middle of the first stretch, and the broad N-H band cuts it short.
 */
const SILENT: Record<WorkingUnit, Range[]> = {
  absorbance: [
    [1850, 2280],
    [2280, 2400],
    [3850, 4000],
  ],
  counts: [
    [1850, 2500],
    [3850, 4000],
  ],
};

/** Something like thiocyanate or a nitrile is a band if it stands this share of the spectrum's height above its sides. */
const BAND_SHARE = 0.01;
const BAND_HALF_WIDTH = 30;
const BAND_REACH = 60;
const FEWEST_POINTS = 8;
const NARROWEST = 60;

/** The points of each silent region that the axis reaches, less the surroundings of any band in the mean spectrum. */
export function bandFreeRegions(axis: Float64Array, mean: Float64Array, unit: WorkingUnit): number[][] {
  const [lowest = 0, highest = 0] = extent(mean);
  const within = (low: number, high: number): number[] =>
    indicesWhere(axis.length, (i) => axis[i] >= low && axis[i] < high);
  const level = (centre: number): number => median(within(centre - 5, centre + 5), (i) => mean[i]) ?? NaN;
  return SILENT[unit]
    .map(([low, high]) => {
      const bands = range(low - BAND_HALF_WIDTH, high + BAND_HALF_WIDTH, 5).filter(
        (x) =>
          level(x) - Math.max(level(x - BAND_HALF_WIDTH), level(x + BAND_HALF_WIDTH)) > BAND_SHARE * (highest - lowest),
      );
      return within(low, high).filter((i) => bands.every((x) => Math.abs(axis[i] - x) > BAND_REACH));
    })
    .filter(
      (points) => points.length >= FEWEST_POINTS && axis[points[points.length - 1]] - axis[points[0]] >= NARROWEST,
    );
}

const MOST_POINTS = 200;
const COMPONENT_COUNTS = [3, 20];
const PATIENTS_PER_COMPONENT = 4;

/** Bands have long tails, which do carry the class. A pattern below this share of the bands' own variation may be one. */
const TAIL_SHARE = 0.005;

/**
 * The whitened leading components of the patients' raw values: a few for a baseline, and more for finer patterns.
 * `widestSpread` is the largest standard deviation between patients anywhere in the spectrum.
 */
export function regionClues(axis: Float64Array, patientMeans: Matrix, widestSpread: number): Clues[] {
  const values = patientMeans.map(binning(axis, MOST_POINTS));
  const most = Math.min(Math.max(...COMPONENT_COUNTS), Math.ceil(values.length / PATIENTS_PER_COMPONENT));
  const components = principalComponents(values, most);
  if (components.loadings.length === 0) return [];
  const scores = componentScores(components, values);
  const spreads = columnVariances(scores).map(Math.sqrt);
  const sizeable = spreads.filter((spread) => spread > TAIL_SHARE * widestSpread * Math.sqrt(values[0].length)).length;
  const widths = new Set(COMPONENT_COUNTS.map((count) => Math.min(count, sizeable)).filter((width) => width > 0));
  return [...widths].map((width) => {
    const columns = range(width);
    return { width, patients: scores.map((row) => ({ columns, values: columns.map((k) => row[k] / spreads[k]) })) };
  });
}
