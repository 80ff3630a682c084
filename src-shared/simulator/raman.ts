import { renderBands, scaleBands } from './bands.ts';
import type { Deposit } from './infrared.ts';
import { TUBE } from './substances.ts';

const FULL_WELL = 65_535;
const PHENYLALANINE_COUNTS = 3000;
const DARK_COUNTS = 500;
const READ_NOISE = 8;

/** One scan in counts: bands on a fluorescence that fades with shift, with shot noise and cosmic rays. */
export function ramanScan({ x, bands, fault, concentration, chance }: Deposit): Float64Array {
  const focus = Math.exp(0.12 * chance.normal());
  const usual = PHENYLALANINE_COUNTS * concentration * focus;
  const counts = fault === 'empty' ? 0 : fault === 'weak-signal' ? chance.between(100, 250) : usual;
  const shift = (fault === 'shifted-axis' ? chance.between(8, 14) * chance.sign() : 0) + 0.2 * chance.normal();
  const tube = fault === 'medium' ? 2 : chance.between(0.02, 0.06);
  const seen = [...scaleBands(bands, fault === 'medium' ? 0.03 : 1), ...scaleBands(TUBE, tube)];
  const peaks = renderBands(x, scaleBands(seen, counts), shift);
  const glow = fault === 'saturation' ? chance.between(90_000, 160_000) : chance.between(4000, 9000) * focus;
  const fading = chance.between(1200, 2200);
  const readNoise = fault === 'noise' ? usual * chance.between(0.2, 0.35) : READ_NOISE;
  const y = peaks.map((peak, i) => {
    const light = peak + (fault === 'empty' ? 0 : glow * Math.exp(-(x[i] - x[0]) / fading));
    return DARK_COUNTS + light + Math.hypot(Math.sqrt(light), readNoise) * chance.normal();
  });
  const rays = Math.floor(fault === 'spikes' ? chance.between(12, 25) : chance.between(0, 1.4));
  for (let ray = 0; ray < rays; ray++) {
    const pixel = Math.floor(chance.between(5, y.length - 5));
    const charge = chance.between(2000, 15_000);
    y[pixel] += charge;
    y[pixel + 1] += charge * Math.max(0, chance.between(-0.6, 0.6));
  }
  return y.map((value) => Math.min(FULL_WELL, Math.round(value)));
}
