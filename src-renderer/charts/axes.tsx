import { extent, nice, ticks } from 'd3-array';
import type { ReactNode } from 'react';
import { CartesianGrid, ReferenceArea, ReferenceLine, XAxis, type XAxisProps, YAxis } from 'recharts';
import type { Range } from '../../src-shared/spectrum/spectrum.ts';
import { formatNumber } from '../ui/format.ts';
import { remInPixels } from '../ui/theme.ts';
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

export const CHART_MARGIN = { top: 18, right: 20, bottom: 2, left: 4 };
const X_TICKS = 7;
const Y_TICKS = 5;

export const axisTitle = ({ label, unit }: Axis): string => (unit ? `${label} (${unit})` : label);
export const formatOnAxis = (axis: Axis, value: number): string => axis.format?.(value) ?? formatNumber(value, 4);

/** Round limits that hold every value. */
export function fitDomain(values: Iterable<number | undefined>): Range {
  const [low = 0, high = 1] = extent(values, (value) => (Number.isFinite(value) ? value : undefined));
  const padding = low === high ? Math.abs(low) / 2 || 1 : 0;
  return nice(low - padding, high + padding, 2 * Y_TICKS) as Range;
}

function numberAxisProps(
  axis: Axis,
  domain: Range,
  count: number,
): Pick<XAxisProps, 'type' | 'domain' | 'allowDataOverflow' | 'reversed' | 'tickFormatter'> & { ticks: number[] } {
  return {
    type: 'number',
    domain,
    allowDataOverflow: true,
    reversed: axis.reversed,
    ticks: ticks(domain[0], domain[1], count).filter((tick) => !axis.integers || Number.isInteger(tick)),
    tickFormatter: (value: number) => formatOnAxis(axis, value),
  };
}

const xTitleProps = (value: string): XAxisProps => ({
  height: 2.75 * remInPixels(),
  label: { value, position: 'insideBottom' },
});

/** As wide as its longest tick needs. */
function ValueAxis({ axis, domain, dataKey }: { axis: Axis; domain: Range; dataKey?: string }): ReactNode {
  const scale = numberAxisProps(axis, domain, Y_TICKS);
  const characters = Math.max(3, ...scale.ticks.map((tick) => formatOnAxis(axis, tick).length));
  return (
    <YAxis
      {...scale}
      dataKey={dataKey}
      width={(2.25 + characters / 2) * remInPixels()}
      label={{ value: axisTitle(axis), angle: -90, position: 'insideLeft', offset: 10, textAnchor: 'middle' }}
    />
  );
}

export function NumberAxes({
  x,
  y,
  xDomain,
  yDomain,
}: {
  x: Axis;
  y: Axis;
  xDomain: Range;
  yDomain: Range;
}): ReactNode {
  return (
    <>
      <CartesianGrid />
      <XAxis dataKey="x" {...numberAxisProps(x, xDomain, X_TICKS)} {...xTitleProps(axisTitle(x))} />
      <ValueAxis dataKey="y" axis={y} domain={yDomain} />
    </>
  );
}

export function References({ references }: { references: readonly Reference[] }): ReactNode {
  return references.map(({ x, y, label, tone = 'neutral', labelAtLeft }, index) => (
    <ReferenceLine
      key={index}
      x={x}
      y={y}
      stroke={`var(--${tone})`}
      strokeDasharray="5 4"
      label={
        label && {
          value: label,
          position: x !== undefined ? 'top' : labelAtLeft ? 'insideBottomLeft' : 'insideBottomRight',
        }
      }
    />
  ));
}

export function Bands({ bands, within }: { bands: readonly Band[]; within: Range }): ReactNode {
  return bands.map(({ range, label, colour = 'var(--neutral)' }, index) => {
    const [low, high] = [Math.max(range[0], within[0]), Math.min(range[1], within[1])];
    return (
      low < high && (
        <ReferenceArea
          key={index}
          x1={low}
          x2={high}
          fill={colour}
          fillOpacity={0.13}
          stroke="none"
          label={label && { value: label, position: 'top' }}
        />
      )
    );
  });
}
