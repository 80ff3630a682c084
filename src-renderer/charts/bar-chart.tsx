import type { ReactNode } from 'react';
import { Bar, BarChart as RechartsBarChart, CartesianGrid, Tooltip, XAxis } from 'recharts';
import {
  type Axis,
  axisTitle,
  CHART_MARGIN,
  fitDomain,
  formatOnAxis,
  type Reference,
  References,
  ValueAxis,
  xTitleProps,
} from './axes.tsx';
import { ChartFrame, type Framed } from './chart-frame.tsx';
import { seriesColour } from './colours.ts';

interface BarChartProps extends Framed {
  categoryLabel: string;
  categories: readonly string[];
  y: Axis;
  /** One value a category. */
  series: readonly { name: string; values: readonly number[]; colour?: string }[];
  stacked?: boolean;
  /** Levels of `y`. For a histogram with a line at some `x`, use the steps of an XyChart. */
  references?: readonly Omit<Reference, 'x'>[];
}

export function BarChart({
  categoryLabel,
  categories,
  y,
  series,
  stacked,
  references = [],
  ...frame
}: BarChartProps): ReactNode {
  const rows = categories.map((category, index) => ({ category, values: series.map(({ values }) => values[index]) }));
  const heights = rows.flatMap(({ values }) => (stacked ? values.reduce((sum, value) => sum + value, 0) : values));
  const domain = y.domain ?? fitDomain([0, ...heights, ...references.map((reference) => reference.y)]);
  const legend = series.map(({ name, colour }, index) => ({
    name,
    colour: colour ?? seriesColour(index),
    shape: 'square' as const,
  }));
  return (
    <ChartFrame
      {...frame}
      legend={legend}
      table={() => [
        [categoryLabel, ...series.map(({ name }) => `${name}: ${axisTitle(y)}`)],
        ...rows.map(({ category, values }) => [category, ...values]),
      ]}
    >
      <div role="img" aria-label={`${frame.title}: ${axisTitle(y)} by ${categoryLabel}`}>
        <RechartsBarChart
          responsive
          width="100%"
          height="100%"
          data={rows}
          margin={CHART_MARGIN}
          accessibilityLayer={false}
        >
          <CartesianGrid vertical={false} />
          <XAxis dataKey="category" {...xTitleProps(categoryLabel)} />
          <ValueAxis axis={y} domain={domain} />
          <Tooltip
            isAnimationActive={false}
            cursor={{ fill: 'var(--surface-hover)' }}
            content={({ label, payload }) => (
              <div className="chart-tip">
                {[label, ...payload.map(({ name, value }) => `${name}: ${formatOnAxis(y, Number(value))}`)].join('\n')}
              </div>
            )}
          />
          {legend.map(({ name, colour }, index) => (
            <Bar
              key={index}
              name={name}
              dataKey={`values.${index}`}
              stackId={stacked ? 'all' : undefined}
              fill={colour}
              maxBarSize={48}
              isAnimationActive={false}
            />
          ))}
          <References references={references} />
        </RechartsBarChart>
      </div>
    </ChartFrame>
  );
}
