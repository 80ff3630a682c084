import { greatest, groups, median, quantile } from 'd3-array';
import { EDITION, FIRST_EDITION } from '../formats/edition.ts';
import { type FileSpectrum, fileSpectrum, type SpectrumFile } from '../formats/file-spectrum.ts';
import { readSpectra } from '../formats/registry.ts';
import { isRefusal, Refusal } from '../refusal.ts';
import type { Spectrum, Technique } from '../spectrum/spectrum.ts';
import { type Expectation, toWorkingSpectrum } from '../spectrum/working-units.ts';
import { disagreement, shapeOf } from './agreement.ts';
import { extentOf, fingerprintOf } from './band-shape.ts';
import { despike } from './despike.ts';
import { isReturnToWet } from './drying.ts';
import { saturation, signalHeight } from './measures.ts';
import { noiseOf } from './noise.ts';
import { MOST_USUAL_REPLICATES } from './protocols.ts';
import { LEAST_SIGNAL_IN_NOISE } from './scan.ts';
import { readWater } from './water.ts';

// A stored result names a map's mean by the file alone, so nothing here may depend on a protocol. The protocol's own
// checks are made of the mean.

const MOST_SATURATED_POINTS = 3;
const MOST_DISAGREEMENT = 50;

const COUNTED_POINT =
  /^(?:y|spec(?:trum|tra)?|scan|point|pixel|pos(?:ition)?|col(?:umn)?|intensity|counts)[\s_#.-]*\d+$/i;
const COORDINATES =
  /^\(?(?:[xy]\s*[=:]?\s*)?-?[\d.]+\s*(?:[µu]m)?\s*[,; ]\s*(?:[xy]\s*[=:]?\s*)?-?[\d.]+\s*(?:[µu]m)?\)?$/i;

/** Any other titles may be those of patients or replicates. */
function titlesSayOnlyWhere(spectra: FileSpectrum[]): boolean {
  const titles = spectra.map(({ title }) => title ?? '');
  return (
    titles.every((title) => title === titles[0]) ||
    titles.every((title) => COUNTED_POINT.test(title) || COORDINATES.test(title)) ||
    [0, 1].some((first) => titles.every((title, i) => title === String(first + i)))
  );
}

function isLaidOutAsMap(spectra: FileSpectrum[]): boolean {
  const [{ x, acquiredAt }] = spectra;
  const isOfTheSameAcquisition = (other: FileSpectrum): boolean =>
    other.acquiredAt === acquiredAt && other.x.length === x.length && other.x[0] === x[0];
  return spectra.length > MOST_USUAL_REPLICATES && spectra.every(isOfTheSameAcquisition) && titlesSayOnlyWhere(spectra);
}

/** A point that cannot be read is left out, unless most cannot: then the fault is the file's, or its unit's. */
function readablePoints(spectra: FileSpectrum[], expected: Expectation): Spectrum[] {
  const refusals: unknown[] = [];
  const points = spectra.flatMap((spectrum) => {
    try {
      return [toWorkingSpectrum(spectrum, expected)];
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusals.push(error);
      return [];
    }
  });
  if (refusals.length >= points.length) throw refusals[0];
  const coverage = ({ x, y }: Spectrum): string => `${x[0]} ${x.length} ${y.filter(Number.isNaN).length}`;
  return greatest(groups(points, coverage), ([, alike]) => alike.length)?.[1] ?? [];
}

function hasBands(point: Spectrum, technique: Technique): boolean {
  const height = signalHeight(point, fingerprintOf(extentOf(point)), technique);
  return height > LEAST_SIGNAL_IN_NOISE * noiseOf(point, technique);
}

function startsWetAndDries(points: Spectrum[]): boolean {
  const water = points.map((point) => readWater(point, extentOf(point)).index);
  return isReturnToWet(water[0], quantile(water, 0.25) ?? NaN, { limits: { maxWater: null } });
}

function likeTheMajority(points: Spectrum[]): Spectrum[] {
  if (points.length === 0) return [];
  const shapes = points.map((point) => shapeOf(point, { range: extentOf(point) }));
  const typical = shapes[0].map((_, part) => median(shapes, (shape) => shape[part]) ?? NaN);
  const alike = points.filter((_, i) => disagreement(shapes[i], typical) <= MOST_DISAGREEMENT);
  return alike.length > points.length / 2 ? alike : [];
}

/** Null for a drying series, which is laid out as a map is. */
function meanOfMap(spectra: FileSpectrum[], expected: Expectation): FileSpectrum | null {
  const [first] = spectra;
  const technique = first.technique ?? expected.technique ?? (expected.unit === 'counts' ? 'raman' : 'ftir');
  const onSpecimen = readablePoints(spectra, expected)
    .filter((point) => saturation(point, extentOf(point), technique).points <= MOST_SATURATED_POINTS)
    .map((point) => (technique === 'raman' ? despike(point).spectrum : point))
    .filter((point) => hasBands(point, technique));
  if (technique === 'ftir' && startsWetAndDries(onSpecimen)) return null;
  const sound = likeTheMajority(onSpecimen);
  if (sound.length === 0) {
    const cause = onSpecimen.length === 0 ? 'all are empty or saturated' : 'most of them disagree with one another';
    throw new Refusal(`This is a map of ${spectra.length} spectra, and ${cause}. Measure it again.`);
  }
  const { x } = sound[0];
  const sums = new Float64Array(x.length);
  for (const { y } of sound) for (let i = 0; i < y.length; i++) sums[i] += y[i];
  const yUnit = technique === 'raman' ? 'counts' : 'absorbance';
  const title = spectra[1].title === first.title ? first.title : null;
  return fileSpectrum({
    ...first,
    title,
    xUnit: '1/cm',
    yUnit,
    yFactor: 0,
    x,
    y: sums.map((sum) => sum / sound.length),
  });
}

/** A file's acquisitions: each of its spectra or, of a map, only the mean of those that are sound. */
export function readAcquisitions(bytes: Uint8Array, expected: Expectation): SpectrumFile {
  const { edition = EDITION } = expected;
  const file = readSpectra(bytes, edition);
  const mean = edition > FIRST_EDITION && isLaidOutAsMap(file.spectra) && meanOfMap(file.spectra, expected);
  return mean ? { ...file, spectra: [mean] } : file;
}
