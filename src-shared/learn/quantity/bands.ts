import { bisectLeft, bisectRight, extent, sort } from 'd3-array';
import type { Cohort } from '../cohort.ts';
import { groupRows } from '../rows.ts';

const BANDS = 3;

export interface Bands {
  /** Such as "4.1 to 6.3", from the lowest. */
  names: string[];
  /** For each row. */
  labels: Int32Array;
}

/**
 * Low, middle and high thirds of the samples' values, with equal values in one band. They stand in for classes wherever
 * groups are wanted: in dealing folds, in the confounder audit, and for a model's mean spectra.
 */
export function bandsOf(quantities: Float64Array, samples: Int32Array): Bands {
  const ranked = sort(groupRows(samples).map(([row]) => quantities[row]));
  const thirdOf = (value: number): number =>
    Math.floor((BANDS * (bisectLeft(ranked, value) + bisectRight(ranked, value))) / (2 * ranked.length));
  const thirds = [...new Set(ranked.map(thirdOf))];
  return {
    names: thirds.map((third) => [...new Set(extent(ranked.filter((value) => thirdOf(value) === third)))].join(' to ')),
    labels: Int32Array.from(quantities, (value) => thirds.indexOf(thirdOf(value))),
  };
}

export function labelledByBand(cohort: Cohort, { names, labels }: Bands): Cohort {
  return { ...cohort, rows: cohort.rows.map((row, index) => ({ ...row, label: names[labels[index]] })) };
}
