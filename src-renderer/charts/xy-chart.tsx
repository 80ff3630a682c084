import type { ReactNode } from 'react';
import {
  ComposedChart,
  DefaultZIndexes,
  Line,
  Symbols,
  type SymbolsProps,
  useXAxisScale,
  useYAxisScale,
  ZIndexLayer,
} from 'recharts';
import {
  type Axis,
  axisTitle,
  type Band,
  Bands,
  CHART_MARGIN,
  fitDomain,
  formatOnAxis,
  NumberAxes,
  type Reference,
  References,
} from './axes.tsx';
import { ChartFrame, type Framed } from './chart-frame.tsx';
import { seriesColour } from './colours.ts';

export interface Point {
  x: number;
  y: number;
  /** Names the point under the pointer and in the CSV. */
  label?: string;
  id?: string | number;
  /** Draws an interval through the point. */
  interval?: readonly [low: number, high: number];
}

export interface Series {
  name: string;
  points: readonly Point[];
  /** `line` by default. Points get a shape of their own for each series. */
  mark?: 'line' | 'step' | 'points' | 'line-points';
  colour?: string;
  shape?: SymbolsProps['type'];
  dashed?: boolean;
}

interface XyChartProps extends Framed {
  x: Axis;
  y: Axis;
  series: readonly Series[];
  references?: readonly Reference[];
  bands?: readonly Band[];
  pickedId?: Point['id'] | null;
  onPick?: (point: Point) => void;
}

const SHAPES = ['circle', 'triangle', 'square', 'diamond', 'cross', 'star', 'wye'] as const;

/** In a series of more points than this, only the first on each spot is drawn: the rest would lie under it. */
const CROWD = 500;
const SPOT_PIXELS = 6;

/** Lines, steps and scatter, in any mixture. */
export function XyChart({
  x,
  y,
  series,
  references = [],
  bands = [],
  pickedId,
  onPick,
  ...frame
}: XyChartProps): ReactNode {
  const styled = series.map(({ mark = 'line', ...one }, index) => ({
    ...one,
    mark,
    colour: one.colour ?? seriesColour(index),
    shape: mark.endsWith('points') ? (one.shape ?? SHAPES[index % SHAPES.length]) : undefined,
  }));
  const points = series.flatMap((one) => one.points);
  const xDomain = x.domain ?? fitDomain([...points, ...references].map((point) => point.x));
  const yDomain =
    y.domain ??
    fitDomain([
      ...[...points, ...references].map((point) => point.y),
      ...points.flatMap((point) => point.interval ?? []),
    ]);
  const table = (): (string | number | null)[][] => [
    ['Series', 'Label', axisTitle(x), axisTitle(y), 'Interval from', 'Interval to'],
    ...series.flatMap(({ name, points }) =>
      points.map((point) => [name, point.label ?? null, point.x, point.y, ...(point.interval ?? [null, null])]),
    ),
  ];
  return (
    <ChartFrame {...frame} legend={styled.filter((one) => one.points.length > 0)} table={table}>
      <div role="img" aria-label={`${frame.title}: ${axisTitle(y)} against ${axisTitle(x)}`}>
        <ComposedChart
          responsive
          width="100%"
          height="100%"
          data={[{ x: xDomain[0], y: yDomain[0] }]}
          margin={CHART_MARGIN}
          accessibilityLayer={false}
        >
          <NumberAxes {...{ x, y, xDomain, yDomain }} />
          <Bands bands={bands} within={xDomain} />
          <References references={references} />
          {styled.map(
            ({ mark, points, colour, dashed }, index) =>
              mark !== 'points' &&
              points.length > 0 && (
                <Line
                  key={index}
                  data={points}
                  dataKey="y"
                  type={mark === 'step' ? 'stepAfter' : 'linear'}
                  stroke={colour}
                  strokeWidth={1.75}
                  strokeDasharray={dashed ? '5 4' : undefined}
                  dot={false}
                  activeDot={false}
                  isAnimationActive={false}
                />
              ),
          )}
          <ZIndexLayer zIndex={DefaultZIndexes.scatter}>
            {styled.map(
              (one, index) => one.shape && <Marks key={index} {...{ x, y, pickedId, onPick }} series={one} />,
            )}
          </ZIndexLayer>
        </ComposedChart>
      </div>
    </ChartFrame>
  );
}

/** Bare symbols, which stay quick in their thousands where Recharts' own scatter, with state for each, does not. */
function Marks(props: Pick<XyChartProps, 'x' | 'y' | 'pickedId' | 'onPick'> & { series: Series }): ReactNode {
  const { x, y, series, pickedId, onPick } = props;
  const toX = useXAxisScale();
  const toY = useYAxisScale();
  if (!toX || !toY) return null;
  const covered = new Set<string>();
  return series.points.map((point, index) => {
    const picked = point.id !== undefined && point.id === pickedId;
    const cx = toX(point.x);
    const spot = [cx, toY(point.y)].map((pixel = 0) => Math.round(pixel / SPOT_PIXELS)).join();
    if (series.points.length > CROWD && covered.has(spot) && !picked) return null;
    covered.add(spot);
    return (
      <g key={index} cursor={onPick && 'pointer'} onClick={() => onPick?.(point)}>
        <title>{`${point.label ?? series.name}\n${x.label}: ${formatOnAxis(x, point.x)}\n${y.label}: ${formatOnAxis(y, point.y)}`}</title>
        {point.interval && (
          <line x1={cx} x2={cx} y1={toY(point.interval[0])} y2={toY(point.interval[1])} stroke={series.colour} />
        )}
        <Symbols
          type={series.shape}
          cx={cx}
          cy={toY(point.y)}
          size={picked ? 150 : 52}
          fill={series.colour}
          stroke={picked ? 'var(--ink)' : 'var(--surface)'}
          strokeWidth={picked ? 2 : 0.75}
        />
      </g>
    );
  });
}
