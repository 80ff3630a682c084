import { readFileSync } from 'node:fs';
import { randomNormal } from 'd3-random';
import { readSpectra } from '../../src-shared/formats/registry.ts';
import { readCohortTable } from '../support/tables.ts';
import { writeSpectrum } from '../../src-shared/formats/writers.ts';
import { airplsStep } from '../../src-shared/learn/preprocess/airpls.ts';
import { modpolyStep } from '../../src-shared/learn/preprocess/modpoly.ts';
import { rubberBandStep } from '../../src-shared/learn/preprocess/rubber-band.ts';
import { fingerprint, fingerprintsOverlap } from '../../src-shared/spectrum/fingerprint.ts';
import { noiseKeys } from '../../src-shared/spectrum/noise-keys.ts';
import { toAcquisition } from '../../src-shared/spectrum/to-acquisition.ts';
import { bytesOf } from '../formats/support.ts';
import { sharedPath } from '../support/shared-data.ts';

export async function cohortSpectra(name) {
  const { axis, spectra } = await readCohortTable(readFileSync(sharedPath('cohorts', name, 'spectra.csv')));
  return spectra.map((y) => ({ x: axis, y }));
}

export const acquire = (text, unit = 'absorbance') =>
  toAcquisition(readSpectra(bytesOf(text)).spectra[0], { technique: null, unit });

export function indexEntry(acquisition) {
  const { kept, sought } = noiseKeys(acquisition.spectrum);
  return { print: fingerprint(acquisition), kept, sought: new Set(sought) };
}

/** Whether the index offers the earlier of two entries for the later. */
export const isOffered = (earlier, later) =>
  fingerprintsOverlap(earlier.print, later.print) || earlier.kept.some((key) => later.sought.has(key));

const percent = (absorbance) => 100 * 10 ** -absorbance;
const rows = ({ x, y }, cell) => Array.from(x, (position, i) => `${position},${cell(y[i])}\n`).join('');

function scaledJcamp({ x, y }, unit, convert) {
  const values = Array.from(y, convert);
  const factor = Number((Math.max(...values.map(Math.abs)) / 32767).toPrecision(5));
  const header = `##TITLE=\n##JCAMP-DX=4.24\n##DATA TYPE=INFRARED SPECTRUM\n##XUNITS=1/CM\n##YUNITS=${unit}\n##YFACTOR=${factor}\n##NPOINTS=${x.length}`;
  return `${header}\n##XYPOINTS=(XY..XY)\n${rows({ x, y: values }, (value) => Math.round(value / factor))}##END=\n`;
}

/** Ways in which one acquisition leaves an instrument's software. Each gives an Acquisition. */
export const EXPORTS = {
  'OMNIC CSV': (s, unit = 'absorbance') => acquire(writeSpectrum(s, { format: 'omnic-csv', unit }), unit),
  'JCAMP-DX, falling': (s, unit = 'absorbance') =>
    acquire(writeSpectrum(s, { format: 'jcamp', unit, direction: 'falling' }), unit),
  'A at four decimals': (s, unit = 'absorbance') => acquire(writeSpectrum(s, { format: 'pe-csv', unit }), unit),
  '%T at two decimals': (s) => acquire(writeSpectrum(s, { format: 'pe-csv', unit: 'percent-transmittance' })),
  '%T at seven digits': (s) => acquire(`cm-1,%T\n${rows(s, (a) => percent(a).toPrecision(7))}`),
  '%T through Excel': (s) => acquire(`cm-1,%T\n${rows(s, (a) => Number(percent(a).toFixed(2)))}`),
  'fractional T': (s) => acquire(`cm-1,T\n${rows(s, (a) => (10 ** -a).toFixed(5))}`),
  'float32 in full': (s) => acquire(rows(s, Math.fround)),
  'JCAMP-DX, 16-bit A': (s) => acquire(scaledJcamp(s, 'ABSORBANCE', (a) => a)),
  'JCAMP-DX, 16-bit T': (s) => acquire(scaledJcamp(s, 'TRANSMITTANCE', (a) => 10 ** -a)),
};

function onGrid({ x, y }, stepRatio, isCubic) {
  const step = ((x.at(-1) - x[0]) / (x.length - 1)) * stepRatio;
  const grid = Float64Array.from({ length: Math.floor((x.at(-3) - x[2]) / step) }, (_, i) => x[2] + (i + 0.3) * step);
  let left = 0;
  const lagrange = (position) => {
    while (x[left + 1] <= position) left++;
    const nodes = isCubic ? [left - 1, left, left + 1, left + 2] : [left, left + 1];
    const weight = (i) =>
      nodes.reduce((product, j) => (j === i ? product : (product * (position - x[j])) / (x[i] - x[j])), 1);
    return nodes.reduce((sum, i) => sum + y[i] * weight(i), 0);
  };
  return { x: grid, y: grid.map(lagrange) };
}

const SAVITZKY_GOLAY = [-21, 14, 39, 54, 59, 54, 39, 14, -21].map((weight) => weight / 231);
const mapped = ({ x, y }, change) => ({ x, y: y.map(change) });

const correctedBy =
  (step, settings = {}) =>
  ({ x, y }) => ({ x, y: step.apply(step.settings.parse(settings), { axis: x, values: [y] }).values[0] });

export const BASELINE_CORRECTIONS = {
  'rubber band': correctedBy(rubberBandStep),
  polynomial: correctedBy(modpolyStep),
  airPLS: correctedBy(airplsStep),
  'rescaled on a slope': (s) => mapped(s, (value, i, y) => 0.8 * value + (0.05 * i) / y.length),
};

export const REPROCESSINGS = {
  'resampled finer': (s) => onGrid(s, 0.48, false),
  'resampled, cubic': (s) => onGrid(s, 0.96, true),
  'resampled coarser': (s) => onGrid(s, 1.93, false),
  'every other point': ({ x, y }) => ({ x: x.filter((_, i) => i % 2), y: y.filter((_, i) => i % 2) }),
  cropped: ({ x, y }) => ({ x: x.slice(20, -30), y: y.slice(20, -30) }),
  offset: (s) => mapped(s, (value) => value + 0.0123456),
  smoothed: (s) =>
    mapped(s, (value, i, y) => SAVITZKY_GOLAY.reduce((sum, weight, k) => sum + weight * (y[i + k - 4] ?? value), 0)),
  ...BASELINE_CORRECTIONS,
};

export function withNoise(spectrum, deviation, random) {
  const noise = randomNormal.source(random)(0, deviation);
  return mapped(spectrum, (value) => value + noise());
}
