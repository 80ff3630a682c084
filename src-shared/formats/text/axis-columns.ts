import { isMicrometres, isNanometres, isWavenumbers, namesAxis, namesQuantity } from '../units.ts';
import { isBareX } from './column-labels.ts';

export interface Column {
  values: Float64Array;
  labels: string[];
}

const FEWEST_TO_JUDGE = 5;
const SAMPLED_ROWS = 100;

const known = (values: Float64Array): Float64Array => values.filter((value) => !Number.isNaN(value));

/** Whether the values run one way, but for the seams of a stitched scan. Gives up early on a spectrum. */
function isSteady(values: Float64Array, stride = 1): boolean {
  let [rises, falls, steps] = [0, 0, 0];
  for (let i = stride; i < values.length && Math.min(rises, falls) <= values.length / 10; i += stride) {
    const step = values[i] - values[i - stride];
    if (step > 0) rises++;
    if (step < 0) falls++;
    if (!Number.isNaN(step)) steps++;
  }
  return steps > 0 && Math.max(rises, falls) >= 0.9 * steps;
}

function rangeOf(values: Float64Array): number[] {
  const numbers = known(values);
  return [numbers[0], numbers[numbers.length - 1]].sort((a, b) => a - b);
}

export const axisLabels = ({ labels }: Column): string[] => labels.filter(namesAxis);

export const isNamedCounter = ({ labels }: Column): boolean =>
  labels.some((label) => /^(pixels?|px|channels?|index|points?|row)[ _]*(#|no\.?|number|index)?$/i.test(label));

/** Row numbers or pixels, which may come before the axis. */
export const isCounter = ({ values }: Column): boolean =>
  values[0] <= 1 && values.every((value, row) => value === values[0] + row);

export function isNamedAxis(column: Column): boolean {
  const isNamed = axisLabels(column).length > 0 || column.labels.some(isBareX) || isNamedCounter(column);
  // The heading is evidence already, so a sample of the rows is enough.
  const rows = column.values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  return isNamed && isSteady(column.values, Math.max(1, Math.floor(rows / SAMPLED_ROWS)));
}

/** Whether a column with no telling heading is the x of the next: it runs steadily over the first x's range. */
export function isFurtherAxis(column: Column, next: Column, first: Column): boolean {
  if (column.labels.some((label) => namesQuantity(label) || /baseline|fit/i.test(label))) return false;
  if (!isSteady(column.values)) return false;
  if (column.values.every((value, row) => value === first.values[row])) return true;
  const [[low, high], [firstLow, firstHigh]] = [column, first].map(({ values }) => rangeOf(values));
  const shared = Math.min(high, firstHigh) - Math.max(low, firstLow);
  const widest = Math.max(high - low, firstHigh - firstLow);
  return known(column.values).length >= FEWEST_TO_JUDGE && shared > (isSteady(next.values) ? 0.5 : 0.05) * widest;
}

/** Whether one column is the Raman shift of the wavelengths in another: their wavenumbers add up to the laser's. */
export function isShiftOf({ values: shifts }: Column, { values: wavelengths }: Column): boolean {
  const laser = (row: number): number => shifts[row] + 1e7 / wavelengths[row];
  const isConstant = shifts.every((_, row) => Math.abs(laser(row) - laser(0)) < 1);
  return isConstant && shifts.length >= FEWEST_TO_JUDGE && Math.abs(shifts[shifts.length - 1] - shifts[0]) > 50;
}

const PREFERENCE: ((label: string) => boolean)[] = [
  (label) => /shift|raman|^rel/i.test(label) && !isNanometres(label),
  isWavenumbers,
  isMicrometres,
  isNanometres,
];

/** Of several x columns for the same values, the one nearest to what analysis needs. */
export function bestAxis(axes: Column[]): Column {
  const named = PREFERENCE.map((fits) => axes.find((axis) => axisLabels(axis).some(fits))).find(Boolean);
  return named ?? axes.findLast((axis) => !isNamedCounter(axis)) ?? axes[0];
}
