import { withUnit } from '../../src-shared/amounts.ts';
import type { Quantity } from '../../src-shared/quantity.ts';
import type { Range } from '../../src-shared/spectrum/spectrum.ts';
import type { Axis } from '../charts/axis.ts';
import { formatNumber, formatPercent } from '../ui/format.ts';

export const formatInterval = ([low, high]: readonly number[], decimals = 0): string =>
  `${formatPercent(low, decimals)} to ${formatPercent(high, decimals)}`;

export const formatShare = (value: number | null, interval: readonly number[], decimals = 0): string =>
  value === null ? formatPercent(null) : `${formatPercent(value, decimals)} (${formatInterval(interval, decimals)})`;

/** An area under a curve. A test on a cohort of one class has none. */
export const formatArea = (area: number): string => (Number.isFinite(area) ? area.toFixed(2) : formatPercent(null));

/** Such as "2.1 to 14.3 mmol/L". */
export const formatValues = (ends: readonly number[], quantity?: Quantity | null): string =>
  withUnit([...new Set(ends.map((end) => formatNumber(end)))].join(' to '), quantity?.unit ?? '');

export const percentAxis = (label: string, domain?: Range): Axis => ({
  label,
  domain,
  format: (value) => `${Number((100 * value).toFixed(1))}%`,
});

/** From a little below the least of these shares up to 100%. */
export const accuracyAxis = (label: string, shares: number[]): Axis =>
  percentAxis(label, [Math.max(0, Math.ceil(10 * Math.min(...shares) - 1) / 10), 1]);
