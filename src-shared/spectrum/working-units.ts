import type { FileSpectrum } from '../formats/file-spectrum.ts';
import { BackgroundFile, quoted, UnitContradiction } from '../formats/refusals.ts';
import { isMicrometres, quantityOf } from '../formats/units.ts';
import { Refusal } from '../refusal.ts';
import { blankPadding } from './padding.ts';
import type { DeclaredUnit, Spectrum, Technique } from './spectrum.ts';
import { type Appearance, appearanceOf, isPlainlyPercentTransmittance, quantiles } from './unit-evidence.ts';

/** What the folder, the model or the command line says about the files that will come. */
export interface Expectation {
  technique: Technique | null;
  unit: DeclaredUnit;
}

export type Scale = DeclaredUnit | 'fractional-transmittance';

/** A file's own values on a rising wavenumber axis, without padding, and what they mean. */
interface ScaledSpectrum extends Spectrum {
  scale: Scale;
}

/** No light at all would be infinite absorbance. OMNIC clips it at this value too. */
const SATURATED_ABSORBANCE = 6;

const TECHNIQUES = { ftir: 'an infrared', raman: 'a Raman' };
const UNIT_NAMES = { absorbance: 'absorbance', 'percent-transmittance': '% transmittance', counts: 'counts' };
const LOOKS: Record<Exclude<Appearance, 'single-beam'>, string> = {
  small: 'absorbance',
  fraction: 'transmittance as a fraction',
  tens: '% transmittance',
  large: 'counts',
};

export function onRisingWavenumbers({ x, y, xUnit }: FileSpectrum): Spectrum {
  if (isMicrometres(xUnit) && Math.min(x[0], x[x.length - 1]) <= 0)
    throw new Refusal('A wavelength is not above zero.');
  const wavenumbers = isMicrometres(xUnit) ? x.map((micrometres) => 10_000 / micrometres) : x;
  if (wavenumbers[0] < wavenumbers[x.length - 1]) return { x: wavenumbers, y: y.slice() };
  return { x: wavenumbers.toReversed(), y: y.toReversed() };
}

function contradiction(spectrum: Spectrum, claim: string, appearance: keyof typeof LOOKS): UnitContradiction {
  const [low, high] = quantiles(spectrum.y, 0.02, 0.98).map((value) => Number(value.toPrecision(3)));
  return new UnitContradiction(
    `${claim}, but the values (about ${low} to ${high}) look like ${LOOKS[appearance]}. Change the unit, or export the spectrum again.`,
  );
}

/** The scale of values that state no unit: the declared one, unless they contradict it. */
export function declaredScale(spectrum: Spectrum, unit: DeclaredUnit): Scale {
  if (unit === 'counts') {
    if (!isPlainlyPercentTransmittance(spectrum)) return unit;
    throw contradiction(spectrum, 'No unit is stated and counts are expected', 'tens');
  }
  const appearance = appearanceOf(spectrum);
  if (appearance === 'single-beam')
    throw new BackgroundFile('By its shape this is a background (single-beam) spectrum');
  if (appearance === (unit === 'absorbance' ? 'small' : 'tens')) return unit;
  if (appearance === 'fraction' && unit === 'percent-transmittance') return 'fractional-transmittance';
  throw contradiction(spectrum, `No unit is stated and ${UNIT_NAMES[unit]} is expected`, appearance);
}

function scaleOf(spectrum: Spectrum, { yUnit, technique }: FileSpectrum, expected: Expectation): Scale {
  const quantity = quantityOf(yUnit);
  if (quantity === 'other') {
    throw new Refusal(
      `The unit ${quoted(yUnit)} cannot be converted. Export absorbance, transmittance or Raman counts.`,
    );
  }
  const isInfrared = quantity !== 'counts' && quantity !== 'unstated';
  if (isInfrared ? expected.technique === 'raman' : quantity === 'counts' && expected.technique === 'ftir') {
    throw new UnitContradiction(
      `The file is in ${quoted(yUnit)}, which does not fit ${TECHNIQUES[isInfrared ? 'raman' : 'ftir']} assay.`,
    );
  }
  switch (quantity) {
    case 'unstated':
      return technique === 'raman' ? 'counts' : declaredScale(spectrum, expected.unit);
    case 'ratio':
      return quantiles(spectrum.y, 0.9)[0] > 2 ? 'percent-transmittance' : 'fractional-transmittance';
    case 'percent':
      return 'percent-transmittance';
    case 'absorbance':
    case 'counts':
      return quantity;
  }
}

export function toScaledSpectrum(file: FileSpectrum, expected: Expectation): ScaledSpectrum {
  if (file.technique && expected.technique && file.technique !== expected.technique) {
    throw new Refusal(
      `This is ${TECHNIQUES[file.technique]} spectrum, but ${TECHNIQUES[expected.technique]} spectrum is expected.`,
    );
  }
  const { x, y } = onRisingWavenumbers(file);
  const scale = scaleOf({ x, y }, file, expected);
  blankPadding(y, scale === 'absorbance' || scale === 'counts' ? scale : 'transmittance');
  const start = y.findIndex((value) => !Number.isNaN(value));
  const end = y.findLastIndex((value) => !Number.isNaN(value)) + 1;
  if (start < 0 || end - start < 2) throw new Refusal('The spectrum is empty: its values are all blanked or padding.');
  return { x: x.subarray(start, end), y: y.subarray(start, end), scale };
}

export function toWorkingValue(value: number, scale: Scale): number {
  if (scale === 'absorbance' || scale === 'counts') return value;
  const transmittance = scale === 'percent-transmittance' ? value / 100 : value;
  return transmittance <= 10 ** -SATURATED_ABSORBANCE ? SATURATED_ABSORBANCE : -Math.log10(transmittance);
}

export function inWorkingUnit({ x, y, scale }: ScaledSpectrum): Spectrum {
  return { x, y: scale === 'absorbance' || scale === 'counts' ? y : y.map((value) => toWorkingValue(value, scale)) };
}

/**
 * Absorbance or counts on a rising wavenumber axis, with padding trimmed and blanked regions NaN. A unit that the file
 * states wins; otherwise the expected one is taken, and checked against the values.
 */
export function toWorkingSpectrum(file: FileSpectrum, expected: Expectation): Spectrum {
  return inWorkingUnit(toScaledSpectrum(file, expected));
}
