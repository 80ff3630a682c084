import { type ScaleLinear, scaleLinear } from 'd3-scale';
import { type ReactNode, useState } from 'react';
import { flushSync } from 'react-dom';
import type { Range } from '../../src-shared/spectrum/spectrum.ts';
import { remInPixels } from '../ui/theme.ts';
import { type Axis, axisTitle, type Band, formatOnAxis, type Reference, ticksOf } from './axis.ts';

/** The space inside the axes, in pixels from its top left corner. */
export interface PlotArea {
  width: number;
  height: number;
  toX: ScaleLinear<number, number>;
  toY: ScaleLinear<number, number>;
}

interface PlotProps {
  x: Axis & { domain: Range };
  y: Axis & { domain: Range };
  bands: readonly Band[];
  references: readonly Reference[];
  /** Names a plot that has nothing to operate inside it. */
  label?: string;
  children: (area: PlotArea) => ReactNode;
}

/** In rem. */
const MARGIN = { top: 1.25, right: 1.25, bottom: 2.875, leftOfTicks: 2.5 };
const LEAST_TICK_SPACING = { x: 4.5, y: 2.5 };
const MOST_TICKS = { x: 7, y: 5 };
/** In pixels. */
const TICK = 6;
const GAP = 4;

/** Axes, grid, bands and reference lines around whatever is plotted. It fills the space that it is given. */
export function Plot({ label, ...props }: PlotProps): ReactNode {
  const [size, setSize] = useState<DOMRectReadOnly | null>(null);
  const [followSize] = useState(() => (element: HTMLDivElement) => {
    // Drawn at once, so that the frame that shows the new size shows the plot in it.
    const observer = new ResizeObserver(([{ contentRect }]) => flushSync(() => setSize(contentRect)));
    observer.observe(element);
    return () => observer.disconnect();
  });
  return (
    <div ref={followSize} role={label && 'img'} aria-label={label}>
      {size && <SizedPlot {...props} size={size} />}
    </div>
  );
}

function SizedPlot({ x, y, bands, references, children, size }: PlotProps & { size: DOMRectReadOnly }): ReactNode {
  const rem = remInPixels();
  const ticksAlong = (name: 'x' | 'y', axis: PlotProps['x'], length: number): number[] =>
    ticksOf(axis, axis.domain, Math.max(3, Math.min(MOST_TICKS[name], length / (LEAST_TICK_SPACING[name] * rem))));
  const top = Math.round(MARGIN.top * rem);
  const height = Math.floor(size.height - top - MARGIN.bottom * rem);
  const yTicks = ticksAlong('y', y, height);
  const characters = Math.max(3, ...yTicks.map((tick) => formatOnAxis(y, tick).length));
  const left = Math.round((MARGIN.leftOfTicks + characters / 2) * rem);
  const width = Math.floor(size.width - left - MARGIN.right * rem);
  if (width < 1 || height < 1) return null;

  const toX = scaleLinear(x.domain, x.reversed ? [width, 0] : [0, width]);
  const toY = scaleLinear(y.domain, y.reversed ? [0, height] : [height, 0]);
  const area = { width, height, toX, toY };
  const xTicks = ticksAlong('x', x, width);
  const strokes = (xFrom: number, xTo: number, yFrom: number, yTo: number): string =>
    [
      ...xTicks.map((tick) => `M${toX(tick)},${yFrom}V${yTo}`),
      ...yTicks.map((tick) => `M${xFrom},${toY(tick)}H${xTo}`),
    ].join('');
  return (
    <svg width="100%" height="100%">
      <g transform={`translate(${left},${top})`}>
        <path className="chart-grid" d={`${strokes(0, width, 0, height)}M0,0H${width}V${height}`} />
        <path className="chart-axes" d={`${strokes(-TICK, 0, height, height + TICK)}M0,0V${height}H${width}`} />
        <g textAnchor="middle" dominantBaseline="hanging">
          {xTicks.map((tick) => (
            <text key={tick} x={toX(tick)} y={height + TICK + GAP}>
              {formatOnAxis(x, tick)}
            </text>
          ))}
          <text x={width / 2} y={height + 1.875 * rem}>
            {axisTitle(x)}
          </text>
          <text transform={`translate(${0.5 * rem - left},${height / 2}) rotate(-90)`}>{axisTitle(y)}</text>
        </g>
        <g textAnchor="end" dominantBaseline="central">
          {yTicks.map((tick) => (
            <text key={tick} x={-TICK - GAP} y={toY(tick)}>
              {formatOnAxis(y, tick)}
            </text>
          ))}
        </g>
        {bands.map((band, index) => (
          <ShadedBand key={index} band={band} area={area} />
        ))}
        {references.map((reference, index) => (
          <ReferenceLine key={index} reference={reference} area={area} />
        ))}
        {children(area)}
      </g>
    </svg>
  );
}

function LabelAbove({ x, text }: { x: number; text?: string }): ReactNode {
  return (
    text && (
      <text x={x} y={-GAP} textAnchor="middle">
        {text}
      </text>
    )
  );
}

function ShadedBand({ band, area: { width, height, toX } }: { band: Band; area: PlotArea }): ReactNode {
  const [from, to] = band.range.map((edge) => Math.max(0, Math.min(width, toX(edge)))).sort((a, b) => a - b);
  if (!(from < to)) return null;
  return (
    <>
      <rect x={from} width={to - from} height={height} fill={band.colour ?? 'var(--neutral)'} fillOpacity={0.13} />
      <LabelAbove x={(from + to) / 2} text={band.label} />
    </>
  );
}

function ReferenceLine({ reference, area }: { reference: Reference; area: PlotArea }): ReactNode {
  const { x, y = NaN, label, tone = 'neutral', labelAtLeft } = reference;
  const { width, height, toX, toY } = area;
  const isLevel = x === undefined;
  const at = isLevel ? toY(y) : toX(x);
  if (!(at >= 0 && at <= (isLevel ? height : width))) return null;
  return (
    <>
      <path d={isLevel ? `M0,${at}H${width}` : `M${at},0V${height}`} stroke={`var(--${tone})`} strokeDasharray="5 4" />
      {!isLevel && <LabelAbove x={at} text={label} />}
      {isLevel && label && (
        <text x={labelAtLeft ? GAP : width - GAP} y={at - GAP} textAnchor={labelAtLeft ? 'start' : 'end'}>
          {label}
        </text>
      )}
    </>
  );
}
