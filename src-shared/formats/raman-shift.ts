import { Refusal } from '../refusal.ts';
import type { FileSpectrum } from './file-spectrum.ts';
import { notASample } from './refusals.ts';
import { isNanometres, quantityOf } from './units.ts';

/** No vibration lies beyond the upper end, and no spectrometer is set much further to the anti-Stokes side. */
const RAMAN_SHIFTS = [-4500, 4500];
/** A detector may see somewhat further than the last band. */
const FURTHEST_SHIFT = 7000;

/** From the deep ultraviolet to Nd:YAG, in nm. Software writes 0 where it knows no laser. */
export const isLaserLine = (nanometres: number): boolean => nanometres >= 200 && nanometres <= 1100;

/** Turns counts over wavelengths into counts over Raman shift, given the laser's wavelength. Others are left alone. */
export function onRamanShift(spectrum: FileSpectrum, laser: number | null, exporter = 'an export'): FileSpectrum {
  if (!isNanometres(spectrum.xUnit)) return spectrum;
  const couldBeRaman = ['counts', 'unstated'].includes(quantityOf(spectrum.yUnit));
  if (couldBeRaman && laser !== null) {
    const x = spectrum.x.map((nanometres) => 1e7 / laser - 1e7 / nanometres);
    const [low, high] = [x[0], x[x.length - 1]].sort((a, b) => a - b);
    if (low > RAMAN_SHIFTS[0] && low < RAMAN_SHIFTS[1] && high < FURTHEST_SHIFT)
      return { ...spectrum, technique: 'raman', xUnit: 'Raman shift (cm-1)', x };
    throw notASample(`a luminescence or UV/Vis spectrum in nm, too far from its ${laser} nm laser for a Raman shift`);
  }
  if (!couldBeRaman || spectrum.technique !== 'raman')
    throw notASample('a UV/Vis spectrum or another on a wavelength (nm) axis');
  throw new Refusal(
    `This is ${exporter} with its x axis in nm, and it does not state the laser's wavelength. Export it with the axis in Raman shift (rel. 1/cm).`,
  );
}
