import { extent } from 'd3-array';
import { scaleLinear } from 'd3-scale';
import { html } from 'hono/html';
import { formatNumber } from '../../../src-shared/format.ts';
import { type Markup, typed } from './document.ts';

export interface PlotLine {
  name: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
  /** Grey: a guide, or something that did not count. */
  faint?: boolean;
  /** Marks each point. */
  dotted?: boolean;
  /** Points alone, with no line through them. */
  scatter?: boolean;
}

interface Plot {
  width: number;
  height: number;
  xLabel: string;
  yLabel: string;
  /** From left to right, and from bottom to top. By default, what the lines span. */
  xDomain?: number[];
  yDomain?: number[];
  lines: PlotLine[];
}

const COLOURS = ['#0b6fb0', '#c9560a', '#0b8563', '#a8458a', '#8a7200', '#5c53c4'];
const DASHES = ['none', '6 2', '3 1.5'];
const MARGIN = { left: 50, right: 12, top: 8, bottom: 34 };

export function span(lists: ArrayLike<number>[]): number[] {
  const [low = 0, high = 1] = extent(
    lists.flatMap((list) => extent(Array.from(list))),
    (value) => value,
  );
  return [low, high];
}

function stroke({ faint }: PlotLine, place: number): Markup {
  const [colour, dashes] = faint
    ? ['#8b959e', '1 2']
    : [COLOURS[place % COLOURS.length], DASHES[place % DASHES.length]];
  return html`fill="none" stroke="${colour}" stroke-dasharray="${dashes}" stroke-width="1.1" stroke-linejoin="round"`;
}

/** Later series are hollow, so that they differ in black and white too. */
function spot(x: number, y: number, place: number): Markup {
  const colour = COLOURS[place % COLOURS.length];
  return html`<circle
    cx="${x.toFixed(1)}"
    cy="${y.toFixed(1)}"
    r="1.9"
    stroke="${colour}"
    fill="${place > 0 ? 'none' : colour}"
    stroke-width="0.8"
    fill-opacity="0.6"
  />`;
}

export function plot({ width, height, xLabel, yLabel, xDomain, yDomain, lines }: Plot): Markup {
  const [left, right, top, bottom] = [MARGIN.left, width - MARGIN.right, MARGIN.top, height - MARGIN.bottom];
  const across = scaleLinear(xDomain ?? span(lines.map(({ x }) => x)), [left, right]);
  const up = scaleLinear(yDomain ?? span(lines.map(({ y }) => y)), [bottom, top]).nice(5);
  // A blanked point lifts the pen.
  const path = ({ x, y }: PlotLine): string =>
    Array.from(x, (position, i) =>
      Number.isFinite(y[i])
        ? `${Number.isFinite(y[i - 1]) ? 'L' : 'M'}${across(position).toFixed(1)} ${up(y[i]).toFixed(1)}`
        : '',
    ).join('');
  const dots = ({ x, y }: PlotLine): Markup[] =>
    Array.from(x, (position, i) => html`<circle cx="${across(position)}" cy="${up(y[i])}" r="2.2" fill="#151b20" />`);
  return html`<figure>
    <svg viewBox="0 0 ${width} ${height}" role="img" aria-label="${yLabel} against ${xLabel}">
      ${up
        .ticks(5)
        .map(
          (tick) =>
            html`<path d="M${left} ${up(tick)}H${right}" stroke="#e4e7ea" stroke-width="0.7" />
              <text x="${left - 6}" y="${up(tick) + 3.5}" text-anchor="end">${formatNumber(tick)}</text>`,
        )}
      ${across
        .ticks(width / 80)
        .map(
          (tick) =>
            html`<path d="M${across(tick)} ${bottom}v4" stroke="#525d67" stroke-width="0.7" />
              <text x="${across(tick)}" y="${bottom + 15}" text-anchor="middle">${tick}</text>`,
        )}
      <path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="#525d67" stroke-width="0.7" />
      <text x="${(left + right) / 2}" y="${height - 4}" text-anchor="middle">${xLabel}</text>
      <text transform="translate(10 ${(top + bottom) / 2}) rotate(-90)" text-anchor="middle">${yLabel}</text>
      ${lines.map((line, place) => (line.scatter ? Array.from(line.x, (x, i) => spot(across(x), up(line.y[i]), place)) : html`<path d="${path(line)}" ${stroke(line, place)} />${line.dotted && dots(line)}`))}
    </svg>
    <figcaption>
      ${lines.map(
        (line, place) =>
          html`<span
            ><svg viewBox="0 0 22 6">
              ${line.scatter ? spot(16, 3, place) : html`<path d="M0 3H22" ${stroke(line, place)} />`}</svg
            >${typed(line.name)}</span
          >`,
      )}
    </figcaption>
  </figure>`;
}
