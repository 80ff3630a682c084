// What an instrument check leaves of a moved axis, and what that does for real patients:
// npm run -s build && npx node test/bench/instrument-checks.ts [standards|patients]
import { readFileSync } from 'node:fs';
import { extent, max, mean, median, quantile, range, shuffler } from 'd3-array';
import { screenSample } from '../../src-main/analysis/screening/screen-sample.ts';
import { train } from '../../src-main/analysis/training/training.ts';
import { examine } from '../../src-main/station/intake/examine.ts';
import { commonShift, shiftBeyondCheck } from '../../src-shared/quality/common-shift.ts';
import { protocolForModel } from '../../src-shared/quality/model-protocol.ts';
import { noiseOf } from '../../src-shared/quality/noise.ts';
import { seededRandom } from '../../src-shared/random.ts';
import { chanceFrom } from '../../src-shared/simulator/chance.ts';
import { correctionBetween } from '../../src-shared/standards/axis-correction.ts';
import { moveAt } from '../../src-shared/standards/compare-checks.ts';
import { measureStandard } from '../../src-shared/standards/measure-standard.ts';
import { holdOut } from '../quality/samples.ts';
import { builtIn, sharedCohort } from '../support/cohorts.ts';
import { sharedPath } from '../support/shared-data.ts';

const RAMAN = [
  'reference-spectra/standards/polystyrene-zolix-785.txt',
  'reference-spectra/standards/polystyrene-renishaw-532.txt',
  'reference-spectra/standards/polystyrene-witec-532.txt',
  'formats/raman-text/PST10_iR532_Probe_100_3000msx7.txt',
  'formats/raman-text/PST10_iR785_OP01_8000msx8.txt',
];
const INFRARED = ['formats/omnic-spa/absorb.spa', 'formats/spc/Ft-ir.spc', 'formats/opus/ftir_ps.0'];
const COHORTS = ['covid-saliva-ftir-wood', 'covid-serum-raman-yin', 'covid-saliva-raman-milan'];
const RANGE = [600, 1800];
const LOBES = 4;
const round = (value) => Number(value.toFixed(2));
const percent = (share) => `${(100 * share).toFixed(1)}%`;

function read(path, technique) {
  const bytes = readFileSync(sharedPath(path));
  const unit = technique === 'raman' ? 'counts' : 'absorbance';
  return examine(bytes, bytes.length, { unit, technique }).findings[0].acquisition.spectrum;
}

/** The bands move over pixels that stay, by Lanczos interpolation, which the code under test does not use. */
function moved({ x, y }, move) {
  const sinc = (t) => (t === 0 ? 1 : Math.sin(Math.PI * t) / (Math.PI * t));
  const clamp = (i) => Math.max(0, Math.min(x.length - 1, i));
  const values = y.map((_, i) => {
    const step = (x[clamp(i + 1)] - x[clamp(i - 1)]) / (clamp(i + 1) - clamp(i - 1));
    const place = i - moveAt(move, x[i]) / step;
    let [total, weights] = [0, 0];
    for (let j = Math.ceil(place - LOBES); j <= place + LOBES; j++) {
      const weight = sinc(place - j) * sinc((place - j) / LOBES);
      [total, weights] = [total + weight * y[clamp(j)], weights + weight];
    }
    return total / weights;
  });
  return { x, y: values };
}

function standards() {
  const table = {};
  for (const path of [...RAMAN, ...INFRARED]) {
    const technique = RAMAN.includes(path) ? 'raman' : 'ftir';
    const spectrum = read(path, technique);
    const [reference, noise, chance] = [
      measureStandard(spectrum, technique),
      noiseOf(spectrum, technique),
      chanceFrom(1),
    ];
    const random = seededRandom(1);
    const left = range(200).map(() => {
      const [shift, tilt] = [6 * random() - 3, 3 * random() - 1.5];
      const move = { range: RANGE, by: [shift - tilt, shift + tilt] };
      const { x, y } = moved(spectrum, move);
      const check = measureStandard({ x, y: y.map((value) => value + noise * chance.normal()) }, technique);
      const found = check && correctionBetween(check, reference, RANGE);
      return found ? max([0, 1], (end) => Math.abs(found.by[end] - move.by[end])) : Infinity;
    });
    const off = extent(reference.bands, ({ position, published }) => round(position - published));
    table[path] = {
      'bands from published': off.join(' to '),
      'median left': round(median(left)),
      'nineteen in twenty': round(quantile(left, 0.95)),
      'not recognised': left.filter((one) => one === Infinity).length,
    };
  }
  console.table(table);
}

/** Of 1,000 random orders of the patients, in how many the warning shows once `count` of them have been screened. */
function warned(shifts, count) {
  const shuffle = shuffler(seededRandom(1));
  const isWarned = () =>
    commonShift(
      shuffle([...shifts])
        .slice(0, count)
        .filter(Number.isFinite),
    ) !== null;
  return mean(range(1000), () => Number(isWarned()));
}

/** With the patients in the cohort's own order, which keeps its batches together: after how many of them it shows. */
function warnedInOrder(folds) {
  const moments = folds.flatMap((fold) => {
    const shifts = fold.map(({ shift }) => shift).filter(Number.isFinite);
    return range(8, shifts.length + 1).map((count) => commonShift(shifts.slice(0, count).reverse()));
  });
  return `${moments.filter(Boolean).length} of ${moments.length}`;
}

async function patients() {
  // The instrument's shift, and what its check says that it is.
  const DAYS = [[0, 0], [1, 0], [1, 1], [2, 0], [2, 2], [0, 0.5], [0, 1], [0, 2]]; // prettier-ignore
  for (const name of COHORTS) {
    const cohort = await sharedCohort(name);
    const days = DAYS.map(() => []);
    for (const fold of range(3)) {
      const { training, held } = holdOut(cohort, fold);
      const model = await train(training, builtIn('pls-da'), { threads: 1 });
      const protocol = protocolForModel(model);
      DAYS.forEach(([shift, checked], day) => {
        const along = (by) => ({ range: model.range, by: [by, by] });
        const circumstances = { moreScans: 'never', axisCorrection: along(checked) };
        const screened = held.map(({ label, spectra }) => {
          const scans = spectra.map((y, id) => ({
            ...{ id, replicate: id + 1, sequence: null, time: id, member: 0 },
            spectrum: moved({ x: cohort.axis, y }, along(shift)),
          }));
          const { outcome, evidence } = screenSample(protocol, model, scans, circumstances);
          return { label, ...outcome, shift: shiftBeyondCheck(evidence), ...evidence.axisCorrection };
        });
        days[day].push(screened);
      });
    }
    const rows = days.map((folds, day) => {
      const all = folds.flat();
      const share = (count) =>
        percent(
          mean(folds, (fold) =>
            warned(
              fold.map(({ shift }) => shift),
              count,
            ),
          ),
        );
      return {
        shift: DAYS[day][0],
        'check says': DAYS[day][1],
        withheld: all.filter(({ isWithheld }) => isWithheld).length,
        called: all.filter(({ call }) => call !== null).length,
        wrong: all.filter(({ call, label }) => call !== null && call !== label).length,
        'median shift left': round(median(all, ({ shift }) => shift) ?? NaN),
        'warns after 8': share(8),
        'after 20': share(20),
        'in order': warnedInOrder(folds),
      };
    });
    const technique = name.includes('raman') ? 'raman' : 'ftir';
    const mistaken = cohort.spectra.filter((y) => measureStandard({ x: cohort.axis, y }, technique)?.fault === null);
    console.log(`${name}: ${mistaken.length} of ${cohort.spectra.length} spectra are taken for a usable standard`);
    console.table(rows);
  }
}

for (const part of [standards, patients]) if ((process.argv[2] ?? part.name) === part.name) await part();
