import { bisectCenter } from 'd3-array';
import type { Acquisition } from './acquisition.ts';
import { stepAt } from './rounding.ts';
import { toWorkingValue } from './working-units.ts';

type Stored = Acquisition['stored'];

/** Two float32 roundings: one where the value was stored, and one where software converted it. */
const FLOAT32_SLACK = 2 ** -22;
/** Axes are rounded too, to two decimals or seven digits; one grid's points agree within this share of a step. */
const GRID_SLACK = 0.05;
/** Two programs may round an exact tie in opposite directions, but ties are rare. */
const TIE_SHARE = 0.01;

const stepOf = ({ y, yFactor, rounding }: Stored, i: number): number => Math.max(yFactor, stepAt(rounding, y[i]));

/** The ends of the interval, in the working unit, in which the unrounded value lay. */
function interval(stored: Stored, i: number): [low: number, high: number] {
  const reach = stepOf(stored, i) / 2 + Math.abs(stored.y[i]) * FLOAT32_SLACK;
  const [one, other] = [
    toWorkingValue(stored.y[i] - reach, stored.scale),
    toWorkingValue(stored.y[i] + reach, stored.scale),
  ];
  const slack = Math.abs(one) * FLOAT32_SLACK;
  if (one < other) return [one, other];
  // With no light left in the interval, absorbance has no upper end.
  return [other - slack, stored.y[i] <= reach ? Infinity : one + slack];
}

/** Half the width of a point's rounding interval, in the working unit. */
export function roundingError(stored: Stored, i: number): number {
  const reach = stepOf(stored, i) / 2 + Math.abs(stored.y[i]) * FLOAT32_SLACK;
  if (stored.scale === 'absorbance' || stored.scale === 'counts') return reach;
  return toWorkingValue(stored.y[i] - reach, stored.scale) - toWorkingValue(stored.y[i], stored.scale);
}

interface Overlap {
  startA: number;
  startB: number;
  length: number;
}

/** Where two axes run together point for point, or null if they are different grids. */
export function commonGrid(a: Float64Array, b: Float64Array): Overlap | null {
  if (a === b) return { startA: 0, startB: 0, length: a.length };
  const low = Math.max(a[0], b[0]);
  const [startA, startB] = [bisectCenter(a, low), bisectCenter(b, low)];
  const length = Math.min(a.length - startA, b.length - startB);
  if (length < 2) return null;
  const slack = (GRID_SLACK * (a[startA + length - 1] - a[startA])) / (length - 1);
  for (let i = 0; i < length; i++) if (Math.abs(a[startA + i] - b[startB + i]) > slack) return null;
  return { startA, startB, length };
}

/**
 * `agree`: the rounding intervals overlap at every point, each taken in its file's own unit. `touch`: some values are
 * one step apart on one scale, which is how very quiet scans differ; equal precision means equal values.
 */
export function compareValues(a: Acquisition, b: Acquisition, grid: Overlap): 'agree' | 'touch' | 'differ' {
  let touching = 0;
  for (let point = 0; point < grid.length; point++) {
    const [i, j] = [grid.startA + point, grid.startB + point];
    const [valueA, valueB] = [a.spectrum.y[i], b.spectrum.y[j]];
    if (valueA === valueB) continue;
    if (Number.isNaN(valueA) !== Number.isNaN(valueB)) return 'differ';
    if (Number.isNaN(valueA)) continue;
    const [[lowA, highA], [lowB, highB]] = [interval(a.stored, i), interval(b.stored, j)];
    const shared = Math.min(highA, highB) - Math.max(lowA, lowB);
    if (shared < 0) return 'differ';
    if (shared < 0.1 * (highA - lowA) && areOneLattice(a.stored, i, b.stored, j)) touching++;
  }
  const isOneWriter = a.stored.unit === b.stored.unit && a.stored.yFactor === b.stored.yFactor;
  return touching > (isOneWriter ? 0 : Math.ceil(TIE_SHARE * grid.length)) ? 'touch' : 'agree';
}

function areOneLattice(a: Stored, i: number, b: Stored, j: number): boolean {
  const percentPerUnit = ({ scale }: Stored): number => (scale === 'fractional-transmittance' ? 100 : 1);
  const isLinear = ({ scale }: Stored): boolean => scale === 'absorbance' || scale === 'counts';
  const ratio = (stepOf(a, i) * percentPerUnit(a)) / (stepOf(b, j) * percentPerUnit(b));
  return isLinear(a) === isLinear(b) && Math.abs(ratio - 1) < 1e-9;
}
