import { covers } from '../spectrum/resample.ts';
import type { Range, Spectrum } from '../spectrum/spectrum.ts';
import { crop, extentOf, prominence, within } from './band-shape.ts';
import { despike } from './despike.ts';
import { carbonDioxideHeight, signalHeight, vapourHeight } from './measures.ts';
import { noiseOf } from './noise.ts';
import type { Protocol } from './protocol.ts';
import { readWater, type WaterReading } from './water.ts';

/** A scan as the checks see it. */
export interface Scan {
  raw: Spectrum;
  /** With its spikes repaired. */
  spectrum: Spectrum;
  spikes: number;
  /** The part of the axis in which checks may look. */
  range: Range;
  signalRegion: Range;
  signal: number;
  noise: number;
  water: WaterReading;
  /** An empty crystal or a background. */
  isEmpty: boolean;
}

/** Noise alone makes bands about this high. */
export const LEAST_SIGNAL_IN_NOISE = 3;
const EMPTY_SHARE_OF_LEAST_SIGNAL = 0.2;

/** The air's bands all point down in a single beam, and there is no amide I. */
function looksLikeSingleBeam(spectrum: Spectrum, signal: number): boolean {
  return (
    vapourHeight(spectrum) < -0.1 * signal &&
    carbonDioxideHeight(spectrum) < -0.1 * signal &&
    prominence(spectrum, 1650, 60) < 0.2 * signal
  );
}

export function measureScan(protocol: Protocol, raw: Spectrum): Scan {
  const { technique, limits, bands } = protocol;
  const { spectrum, spikes } = limits.maxSpikes === null ? { spectrum: raw, spikes: 0 } : despike(raw);
  const [first, last] = extentOf(raw);
  const [low, high] = protocol.range;
  const range: Range = protocol.checksBeyondRange ? [Math.min(low, first), Math.max(high, last)] : protocol.range;
  const hasSignalBand = within(bands.signal, range) || (protocol.checksBeyondRange && covers(raw, bands.signal));
  const signalRegion = hasSignalBand ? bands.signal : protocol.range;
  const signal = signalHeight(spectrum, signalRegion, technique);
  const noise = noiseOf(crop(spectrum, technique === 'raman' ? signalRegion : range), technique);
  const rounding = 1e-9 * Math.abs(spectrum.y[0] || 0);
  const floor =
    limits.minSignal === null ? LEAST_SIGNAL_IN_NOISE * noise : EMPTY_SHARE_OF_LEAST_SIGNAL * limits.minSignal;
  const isEmpty = signal <= floor + rounding || (technique === 'ftir' && looksLikeSingleBeam(spectrum, signal));
  const water = readWater(spectrum, protocol.waterFrom ?? range);
  return { raw, spectrum, spikes, range, signalRegion, signal, noise, water, isEmpty };
}
