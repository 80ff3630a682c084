import type { Technique } from '../spectrum/spectrum.ts';
import { BackgroundFile, notASample } from './refusals.ts';

/** `ratio` is transmittance or reflectance that may be a fraction or a percentage; files say the same for both. */
type Quantity = 'absorbance' | 'percent' | 'ratio' | 'counts' | 'unstated' | 'other';

const QUANTITIES: [RegExp, Quantity][] = [
  [/^(unstated|y|arb|a\.? ?u\.?$)/i, 'unstated'],
  [/^(a|abs\.?)$|absorbance|^log ?\(?1\/[rt]|^atr/i, 'absorbance'],
  [/(%|percent)[ -]?[tr]|^[tr][a-z]* ?[([]?%/i, 'percent'],
  [/^[tr]$|transmi|reflect/i, 'ratio'],
  [/count|^cnt|^ccd cts|^cps|^int\b|intensity|raman|^processed|^dark subtracted/i, 'counts'],
];

export function quantityOf(yUnit: string): Quantity {
  return QUANTITIES.find(([pattern]) => pattern.test(yUnit))?.[1] ?? 'other';
}

export const isMicrometres = (xUnit: string): boolean => /micromet|micron|(^|[ ([])[uµμ]m\b/i.test(xUnit);

export const isWavenumbers = (xUnit: string): boolean => /(?<![a-z])cm(?![a-z])|wave ?number|shift|^wn$/i.test(xUnit);

/** The 532 nm in a title or beside a Raman shift is the laser's, and not the axis's. */
export const isNanometres = (xUnit: string): boolean =>
  /nanomet|(?<![a-z]|\d ?)nm(?![a-z])/i.test(xUnit) ||
  (/wave ?length/i.test(xUnit) && !isMicrometres(xUnit) && !isWavenumbers(xUnit));

/** Whether a heading names an x axis of any kind, also one that is refused. */
export const namesAxis = (heading: string): boolean =>
  heading.length < 40 &&
  (isWavenumbers(heading) ||
    isMicrometres(heading) ||
    isNanometres(heading) ||
    /m\/z|^(ppm|time)\b|\bm?eV\b/i.test(heading));

export const namesQuantity = (heading = ''): boolean =>
  !['other', 'unstated'].includes(quantityOf(heading)) || /^(single.?beam|egy|energy|k-?m|kubelka.*)$/i.test(heading);

const OTHER_KINDS: [RegExp, string][] = [
  [/interferogram|^data points$/i, 'an interferogram'],
  [/\bnmr\b|^(hz|ppm)$/i, 'an NMR spectrum'],
  [/\bmass\b|m\/z/i, 'a mass spectrum'],
  [/fluorescence/i, 'a fluorescence spectrum'],
  [
    /\buv\b|ultraviolet|nanomet|(?<!\d ?)\bnm\b|^wavelengths?$/i,
    'a UV/Vis spectrum or another on a wavelength (nm) axis',
  ],
  [/\bm?eV\b/, 'a spectrum on an energy (eV) axis'],
  [/chromatogra|^(time|seconds|minutes)\b/i, 'a chromatogram or time trace'],
];

/** Refuses by name whatever a file's own words for its data type or units show not to be a sample spectrum. */
export function refuseOtherKinds(...descriptions: string[]): void {
  for (const description of descriptions) {
    const kind = OTHER_KINDS.find(([pattern]) => pattern.test(description));
    if (kind) throw notASample(kind[1]);
    if (/single.?beam|background|^egy$|^energy$/i.test(description)) throw new BackgroundFile();
  }
}

/** The technique that a data type or a unit names. Raman files also say 1/CM, so that names none. */
export function techniqueOf(...descriptions: string[]): Technique | null {
  if (descriptions.some((text) => /raman|\brel\. ?1\/cm/i.test(text))) return 'raman';
  return descriptions.some((text) => /infrared|\b(ft)?ir\b/i.test(text)) ? 'ftir' : null;
}
