import { extent, nice, ticks } from 'd3-array';
import type { Range } from '../../src-shared/spectrum/spectrum.ts';
import { formatNumber } from '../ui/format.ts';
import type { Tone } from '../ui/tone.ts';

export interface Axis {
  label: string;
  unit?: string;
  /** Fitted to the data unless given. */
  domain?: Range;
  reversed?: boolean;
  /** Ticks at whole numbers only. */
  integers?: boolean;
  format?: (value: number) => string;
}

/** A line across the plot, at one `x` or one `y`. */
export interface Reference {
  x?: number;
  y?: number;
  label?: string;
  tone?: Tone;
  /** For the label of a level line, which is otherwise above its right end. */
  labelAtLeft?: boolean;
}

/** A shaded stretch of the x axis. */
export interface Band {
  range: Range;
  label?: string;
  colour?: string;
}

const DOMAIN_STEPS = 10;

export const axisTitle = ({ label, unit }: Axis): string => (unit ? `${label} (${unit})` : label);
export const formatOnAxis = (axis: Axis, value: number): string => axis.format?.(value) ?? formatNumber(value, 4);

/** Round limits that hold every value. */
export function fitDomain(values: Iterable<number | undefined>): Range {
  const [low = 0, high = 1] = extent(values, (value) => (Number.isFinite(value) ? value : undefined));
  const padding = low === high ? Math.abs(low) / 2 || 1 : 0;
  return nice(low - padding, high + padding, DOMAIN_STEPS) as Range;
}

export function ticksOf({ integers }: Axis, [low, high]: Range, count: number): number[] {
  return ticks(low, high, count).filter((tick) => !integers || Number.isInteger(tick));
}
