import { deviation, groups, mean, range, shuffler } from 'd3-array';
import { randomNormal } from 'd3-random';
import { seededRandom } from '../../src-shared/random.ts';
import { keepRows } from './cohorts.ts';

/** Shuffles the rows, and gives a meaningless ID to each part of a patient. `person` keeps the true one. */
export function underFalseIds(cohort, seed, partOf = (_, row) => row) {
  const shuffle = shuffler(seededRandom(seed));
  const parts = cohort.rows.map((about, row) => `${about.patient} ${partOf(about, row)}`);
  const ids = new Map(shuffle([...new Set(parts)]).map((part, index) => [part, `X${1000 + index}`]));
  const order = shuffle(range(parts.length));
  return {
    ...cohort,
    spectra: order.map((row) => cohort.spectra[row]),
    rows: order.map((row) => {
      const id = ids.get(parts[row]);
      return { ...cohort.rows[row], patient: id, sample: id, person: cohort.rows[row].patient };
    }),
  };
}

/** Keeps `countOf(the patient's number)` of each patient's spectra, drawn at random. */
export function withReplicates(cohort, seed, countOf) {
  const shuffle = shuffler(seededRandom(seed));
  const byPatient = groups(cohort.rows.keys(), (row) => cohort.rows[row].patient);
  const kept = new Set(byPatient.flatMap(([, rows], patient) => shuffle(rows).slice(0, countOf(patient))));
  return keepRows(cohort, (_, row) => kept.has(row));
}

/** Gives each spectrum its own gain, and a sloping, wavy baseline. */
export function withGainAndBaseline(cohort, seed) {
  const normal = randomNormal.source(seededRandom(seed))();
  const height = 0.1 * mean(cohort.spectra, (y) => deviation(y));
  const spectra = cohort.spectra.map((y) => {
    const [gain, offset, slope, wave, phase] = range(5).map(() => normal());
    const baseline = (t) => 3 * (offset + slope * t) + wave * Math.sin(6 * t + phase);
    return y.map((value, point) => Math.exp(0.2 * gain) * value + height * baseline(point / y.length));
  });
  return { ...cohort, spectra };
}

/**
 * Simulated people, each with their own heights of 12 bands, in two classes by turns. `effect`, `batchEffect` and `noise`
 * are in units of the spread between people, and `tightness` shrinks that spread in the first class.
 */
export function people({
  count = 30,
  replicates = () => 3,
  effect = 0,
  batches = 1,
  batchEffect = 0,
  tightness = 1,
  noise = 0.2,
  points = 80,
  seed = 1,
} = {}) {
  const normal = randomNormal.source(seededRandom(seed))();
  const axis = Float64Array.from(range(points), (point) => 900 + (900 * point) / points);
  const bands = range(12).map((band) => axis.map((x) => Math.exp(-(((x - 950 - 72 * band) / 25) ** 2))));
  const draw = (size) => bands.map(() => size * normal());
  const [ill, ...sites] = [draw(effect), ...range(batches).map(() => draw(batchEffect))];
  const [rows, spectra] = [[], []];
  for (const person of range(count)) {
    const site = sites[Math.floor(person / 2) % batches];
    const own = draw(person % 2 ? 1 : 1 / tightness);
    const heights = own.map((height, band) => 100 + height + site[band] + (person % 2) * ill[band]);
    for (const replicate of range(1, replicates(person) + 1)) {
      const y = axis.map(() => noise * normal());
      bands.forEach((band, index) => band.forEach((value, point) => (y[point] += heights[index] * value)));
      spectra.push(y.map((value) => value / 200));
      const [patient, label, source] = [`P${person}`, person % 2 ? 'ill' : 'healthy', `row ${rows.length + 2}`];
      rows.push({ patient, sample: patient, replicate: String(replicate), label, source, extras: {} });
    }
  }
  return { axis, spectra, rows, unit: 'absorbance', simulated: true };
}
