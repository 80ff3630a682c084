import { randomNormal } from 'd3-random';
import { expect } from 'vitest';
import { CLASSIFIERS } from '../../src-shared/learn/classifier-registry.ts';
import { featureAxis } from '../../src-shared/learn/rows.ts';
import { STEPS } from '../../src-shared/learn/step-registry.ts';
import { patientSplits } from '../../src-shared/learn/validation/folds.ts';
import { seededRandom } from '../../src-shared/random.ts';

/** Unless told otherwise, each row is a patient of its own. */
export function labelledRows(values, { axis, labels = values.map((_, row) => row % 2), patients } = {}) {
  const ids = Int32Array.from(patients ?? values.keys());
  return {
    axis: Float64Array.from(axis ?? featureAxis(values[0].length)),
    values: values.map((row) => Float64Array.from(row)),
    samples: ids,
    patients: ids,
    labels: Int32Array.from(labels),
    classCount: Math.max(1, ...labels) + 1,
  };
}

/** Spectra on an uneven axis whose class shows in the height of a band (the same band for all if `ordered`), with a scale and baseline of their own. */
export function bandRows({
  patients = 24,
  replicates = 3,
  classes = 2,
  effect = 0.3,
  seed = 1,
  points = 120,
  ordered = false,
  quantified = false,
} = {}) {
  const normal = randomNormal.source(seededRandom(seed))();
  const axis = Array.from({ length: points }, (_, i) => 900 + (900 * (i + (0.1 * i * i) / points)) / points);
  const band = (x, centre) => Math.exp(-(((x - centre) / 30) ** 2));
  const values = [];
  const owners = [];
  const markers = [];
  for (let patient = 0; patient < patients; patient++) {
    const label = patient % classes;
    const marker = 0.3 + effect * (ordered ? label : Number(label === 1)) + 0.03 * normal();
    const other = 1 + (ordered ? 0 : 2 * effect * Number(label === 2)) + 0.05 * normal();
    for (let replicate = 0; replicate < replicates; replicate++) {
      const [scale, slope] = [1 + 0.05 * normal(), 2e-5 * normal()];
      const bands = (x) => 2 * band(x, 1650) + other * band(x, 1540) + marker * band(x, 1080);
      values.push(axis.map((x) => 0.2 + scale * bands(x) + slope * x + 0.005 * normal()));
      owners.push(patient);
      markers.push(marker);
    }
  }
  const rows = labelledRows(values, { axis, labels: owners.map((patient) => patient % classes), patients: owners });
  return quantified ? { ...rows, quantities: Float64Array.from(markers) } : rows;
}

export function asCohort({ axis, values, patients, labels }, extrasOf = () => ({})) {
  const rows = values.map((_, row) => {
    const patient = `P${patients[row]}`;
    const extras = extrasOf(patients[row], labels[row], row);
    return {
      patient,
      sample: patient,
      replicate: String(row),
      label: 'abcdefgh'[labels[row]],
      source: `row ${row}`,
      extras,
    };
  });
  return { axis, spectra: values, rows, unit: 'absorbance', simulated: true };
}

export function fitStep({ type, ...settings }, rows) {
  const step = STEPS.find((each) => each.type === type);
  const state = step.fit(step.settings.parse(settings), rows, seededRandom(1));
  return { step, state, apply: (others = rows) => step.apply(state, others) };
}

export function fitClassifier({ type, ...given }, rows) {
  const classifier = CLASSIFIERS.find((each) => each.type === type);
  const random = seededRandom(1);
  const context = { random, innerFolds: (count) => patientSplits(rows, count, random), refitsSteps: false };
  const settings = classifier.settings.parse(given);
  const state = classifier.fit(settings, rows, context);
  return {
    state,
    score: (others = rows) => classifier.score(state, others),
    diagnose: () => classifier.diagnose(state, rows, context, settings),
  };
}

/** The tolerance is a share of the largest expected value. */
export function expectClose(actual, expected, tolerance) {
  const [found, wanted] = [actual, expected].map((rows) =>
    Array.from(rows, (row) => (row.length ? [...row] : row)).flat(),
  );
  expect(found).toHaveLength(wanted.length);
  const largest = (values) => values.reduce((a, b) => Math.max(a, Math.abs(b)), 0);
  expect(largest(found.map((value, i) => value - wanted[i]))).toBeLessThanOrEqual(tolerance * largest(wanted));
}
