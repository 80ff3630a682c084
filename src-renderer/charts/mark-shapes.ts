import {
  symbol,
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from 'd3-shape';

const SYMBOLS = {
  circle: symbolCircle,
  triangle: symbolTriangle,
  square: symbolSquare,
  diamond: symbolDiamond,
  cross: symbolCross,
  star: symbolStar,
  wye: symbolWye,
};

export type Shape = keyof typeof SYMBOLS;

const SHAPES = Object.keys(SYMBOLS) as Shape[];

export const seriesShape = (index: number): Shape => SHAPES[index % SHAPES.length];

/** An SVG path around the origin. `area` is in square pixels. */
export const outlineOf = (shape: Shape, area: number): string => symbol(SYMBOLS[shape], area)() ?? '';
