import type { FileSpectrum } from '../formats/file-spectrum.ts';
import type { Acquisition } from './acquisition.ts';
import { findRounding } from './rounding.ts';
import { roundingError } from './same-values.ts';
import { type Expectation, inWorkingUnit, toScaledSpectrum } from './working-units.ts';

const PRECISION_PROBES = 64;

export function toAcquisition(file: FileSpectrum, expected: Expectation): Acquisition {
  const scaled = toScaledSpectrum(file, expected);
  const { y, scale } = scaled;
  const stored = { y, scale, unit: file.yUnit, yFactor: file.yFactor, rounding: findRounding(y) };
  const errors = Array.from({ length: PRECISION_PROBES }, (_, probe) =>
    roundingError(stored, Math.floor(((probe + 0.5) * y.length) / PRECISION_PROBES)),
  );
  const precision = errors.reduce((sum, error) => sum + (error || 0), 0) / PRECISION_PROBES;
  return {
    spectrum: inWorkingUnit(scaled),
    precision,
    acquiredAt: file.acquiredAt,
    timeIsExact: file.timeIsExact,
    stored,
  };
}
