import { bisectLeft } from 'd3-array';

/** Centre and full width at half height in cm-1, then height. */
export type Band = [centre: number, width: number, height: number];

const GAUSSIAN = 4 * Math.LN2;
const REACH_IN_WIDTHS = 2.5;

/** Adds Gaussian bands to `y`. */
export function addBands(x: Float64Array, y: Float64Array, bands: Band[], amount = 1, shift = 0): void {
  for (const [centre, width, height] of bands) {
    const end = bisectLeft(x, centre + shift + REACH_IN_WIDTHS * width);
    for (let i = bisectLeft(x, centre + shift - REACH_IN_WIDTHS * width); i < end; i++) {
      y[i] += amount * height * Math.exp(-GAUSSIAN * ((x[i] - centre - shift) / width) ** 2);
    }
  }
}

export function renderBands(x: Float64Array, bands: Band[], shift = 0): Float64Array {
  const y = new Float64Array(x.length);
  addBands(x, y, bands, 1, shift);
  return y;
}

export function scaleBands(bands: Band[], amount: number): Band[] {
  return bands.map(([centre, width, height]) => [centre, width, height * amount]);
}
