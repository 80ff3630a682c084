import { deviation, mean, range, shuffler } from 'd3-array';
import type { Random } from '../../random.ts';
import { dot } from '../kernels/dense.ts';
import { argmax, classSizes, zeros, type Matrix } from '../rows.ts';

/** Features of each patient, in sparse form, scaled so that plain Euclidean distance between class means is fair. */
export interface Clues {
  width: number;
  patients: { columns: number[]; values: number[] }[];
}

export interface Classes {
  labels: Int32Array;
  classCount: number;
}

const PERMUTATIONS = 1999;

function addClassSums({ patients }: Clues, labels: Int32Array, sums: Matrix): Matrix {
  for (let patient = 0; patient < patients.length; patient++) {
    const { columns, values } = patients[patient];
    const total = sums[labels[patient]];
    for (let at = 0; at < columns.length; at++) total[columns[at]] += values[at];
  }
  return sums;
}

/**
 * For each set of clues, the chance that any of the sets would separate the classes so well if the labels were shuffled
 * between patients (Westfall and Young's maximum statistic). The statistic is the between-class sum of squares, which
 * is Pearson's χ² for categories and Pillai's trace for whitened measurements.
 */
export function familyPValues(family: Clues[], classes: Classes, random: Random): number[] {
  const sizes = classSizes(classes.labels, classes.classCount);
  const labels = classes.labels.slice();
  const shuffle = shuffler(random);
  const sums = family.map(({ width }) => zeros(sizes.length, width));
  const statistics = zeros(family.length, PERMUTATIONS + 1);
  for (let trial = 0; trial <= PERMUTATIONS; trial++) {
    family.forEach((clues, test) => {
      addClassSums(clues, labels, sums[test]).forEach((total, k) => {
        statistics[test][trial] += dot(total, total) / sizes[k];
        total.fill(0);
      });
    });
    shuffle(labels);
  }
  const standardised = statistics.map((values) => {
    const [centre, spread] = [mean(values) ?? 0, deviation(values) ?? 0];
    return values.map((value) => (spread > 1e-9 * centre ? (value - centre) / spread : -Infinity));
  });
  const maxima = range(PERMUTATIONS + 1).map((trial) =>
    standardised.reduce((most, z) => Math.max(most, z[trial]), -Infinity),
  );
  return standardised.map(([observed]) => maxima.filter((most) => most >= observed - 1e-9).length / maxima.length);
}

/** The balanced accuracy of giving each patient the class whose mean, without that patient, is nearest. */
export function heldOutAccuracy(clues: Clues, classes: Classes): number {
  const sizes = classSizes(classes.labels, classes.classCount);
  const sums = addClassSums(clues, classes.labels, zeros(sizes.length, clues.width));
  const squares = sums.map((total) => dot(total, total));
  let accuracy = 0;
  clues.patients.forEach(({ columns, values }, patient) => {
    const label = classes.labels[patient];
    const own = dot(values, values);
    const closeness = sums.map((total, k) => {
      const overlap = values.reduce((product, value, at) => product + value * total[columns[at]], 0);
      if (k !== label) return overlap / sizes[k] - squares[k] / (2 * sizes[k] ** 2);
      const others = sizes[k] - 1;
      return others === 0 ? -Infinity : (overlap - own) / others - (squares[k] - 2 * overlap + own) / (2 * others ** 2);
    });
    if (argmax(closeness) === label) accuracy += 1 / (sizes[label] * sizes.length);
  });
  return accuracy;
}
