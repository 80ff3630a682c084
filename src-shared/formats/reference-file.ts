import { MOST_REFERENCE_POINTS, type Reference } from '../learn/preprocess/reference.ts';
import { columnMeans, indicesWhere } from '../learn/rows.ts';
import { Refusal } from '../refusal.ts';
import { interpolate } from '../spectrum/resample.ts';
import type { DeclaredUnit } from '../spectrum/spectrum.ts';
import { appearanceOf, assumedUnit } from '../spectrum/unit-evidence.ts';
import { inWorkingUnit, onRisingWavenumbers, toScaledSpectrum } from '../spectrum/working-units.ts';
import { BackgroundFile, type FileSpectrum, readSpectra } from './registry.ts';
import { quantityOf } from './units.ts';

function likeliestUnit(file: FileSpectrum): DeclaredUnit {
  const spectrum = onRisingWavenumbers(file);
  const [unit, appearance] = [assumedUnit([spectrum]), appearanceOf(spectrum)];
  if (appearance === 'fraction') return 'fractional-transmittance';
  return appearance === 'tens' && unit !== 'counts' ? 'percent-transmittance' : unit;
}

function read(file: string, bytes: Uint8Array): Reference {
  const { spectra } = readSpectra(bytes);
  const [first] = spectra;
  const expected = { technique: null, unit: likeliestUnit(first) };
  const scaled = spectra.map((spectrum) => toScaledSpectrum(spectrum, expected));
  const [{ x, scale }] = scaled;
  if (scaled.some((other) => other.scale !== scale)) throw new Refusal('Its spectra are not all in one unit.');
  const y = columnMeans(scaled.map((spectrum) => interpolate(inWorkingUnit(spectrum), x)));
  const kept = indicesWhere(x.length, (i) => Number.isFinite(y[i]));
  if (kept.length > MOST_REFERENCE_POINTS) {
    throw new Refusal(`It has ${kept.length} points, and a recipe can hold ${MOST_REFERENCE_POINTS}.`);
  }
  // Small values with no stated unit may as well be counts that were scaled down.
  const isGuess = scale === 'absorbance' && quantityOf(first.yUnit) === 'unstated' && first.technique !== 'ftir';
  return { file, unit: isGuess ? null : scale, x: kept.map((i) => x[i]), y: kept.map((i) => y[i]) };
}

/** A spectrum file as the setting of a step. Several spectra in one file are averaged. */
export function readReference(file: string, bytes: Uint8Array): Reference {
  try {
    return read(file, bytes);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error instanceof BackgroundFile
        ? `${file} is a background (single-beam) spectrum. Measure the blank or the air as a sample, against a background.`
        : `${file} cannot be used. ${error.message}`,
    );
  }
}
