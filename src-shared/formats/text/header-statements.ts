import { isLaserLine } from '../raman-shift.ts';
import { isNanometres, namesAxis, namesQuantity } from '../units.ts';
import { type HeaderFields, withoutCellMarks } from './header-fields.ts';

const X_LABELS = [
  'XLabel',
  'X Unit',
  'X Units',
  'XAxisUnit',
  'X Axis Units',
  'X Axis Label',
  'X Axis Title',
  'X Title',
];
const Y_LABELS = [...X_LABELS.map((label) => label.replace('X', 'Y')), 'DataUnit'];

export const UNIT_ROW_LABELS = [...X_LABELS, ...Y_LABELS];

/** The units that lines such as `YLabel,%Transmittance` give for the whole file. */
export function statedUnits(field: HeaderFields): { xUnit?: string; yUnit?: string } {
  const firstCell = (labels: string[]): string =>
    field(...labels)
      .split(/[,;\t]/)[0]
      .trim();
  const [x, y] = [firstCell(X_LABELS), firstCell(Y_LABELS)];
  return { xUnit: namesAxis(x) ? x : undefined, yUnit: namesQuantity(y) ? y : undefined };
}

const LIGHT_WORD = /laser|exc|wl/i;
const LIGHT_SOURCE =
  /^\W*(laser|exc(?:itation)?|wl)[ _.]*(?:wave ?length|line|wl)?[ _]*(?:[([]?nm[)\]]?)? ?[=,;:\t][\s=,;:]*(\d+(?:[.,]\d+)?) ?(?:nm|[,;\t]\D|$)/i;

/** The laser's wavelength in nm. Fluorimeters state an excitation too, so that counts only beside the word Raman. */
export function statedLaser(header: string[]): number | null {
  const mentions = (words: RegExp): boolean => header.some((line) => words.test(line));
  if (!mentions(LIGHT_WORD)) return null;
  const isRaman = mentions(/raman/i);
  if (mentions(/^\W*(technique|(data )?type|mode)\W+(fluoresc|(photo)?luminesc|emission|absorb|transmi|reflect)/i))
    return null;
  for (const line of header) {
    const [, source, value] = LIGHT_SOURCE.exec(withoutCellMarks(line)) ?? [];
    const nanometres = Number(value?.replace(',', '.'));
    if (isLaserLine(nanometres) && (isRaman || /laser/i.test(source))) return nanometres;
  }
  return null;
}

/** The ranges of silicon and InGaAs detectors, in nm. */
const DETECTORS = [
  [150, 1200],
  [850, 2600],
];

const ID_WITH_NM = /NM[-_ ]?\d/g;

/** Some UV/Vis software names no x unit. Its header gives it away, and its axis lies where such detectors see. */
export function impliesNanometres(header: string[], x: Float64Array): boolean {
  const ends = [x[0], x[x.length - 1]];
  if (!DETECTORS.some(([low, high]) => ends.every((end) => end >= low && end <= high))) return false;
  if (header.some((line) => /raman|laser|infrared|\bft-?ir\b|wave ?number|cm-1|1\/cm/i.test(line))) return false;
  const namesNanometres = (line: string): boolean => isNanometres(line.replace(ID_WITH_NM, ''));
  return header.some(
    (line) => namesNanometres(line) || /\buv\b|uv.?vis|spectrasuite|ooibase|>>>begin .*data/i.test(line),
  );
}
