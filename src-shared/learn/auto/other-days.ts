import { range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { DISTURBANCES, type Disturbance } from '../disturbances/disturbances.ts';
import { asSamples, columnMeans, evenlySpread, type Matrix, type Rows } from '../rows.ts';
import { spectrumDigest } from '../validation/spectrum-digest.ts';

/** Several times the number of disturbances, so that each shows on many patients. */
const MOST_COPIES = 128;

/** In cm-1. Neither a mid-infrared nor a Raman spectrum starts above this. */
const NEAR_INFRARED = 4000;

/** Near infrared goes through a whole specimen, whose thickness and grain set the level and baseline far more than the day. */
const SPECIMENS_OWN: Disturbance['family'][] = ['gain', 'baseline'];

/** Row for row, the mean spectra of some samples as they were measured and as another day might have measured them. */
export interface OtherDays {
  measured: Rows;
  disturbed: Rows;
}

function disturbancesOn(axis: Float64Array): Disturbance[] {
  // An earlier step has left the spectrum behind, and numbered its features.
  if (axis.every((x, column) => x === column)) return [];
  return DISTURBANCES.filter(({ family }) => axis[0] <= NEAR_INFRARED || !SPECIMENS_OWN.includes(family));
}

/** Every disturbance at once. A table need not say what measured it, so each has the larger technique's size. */
function onAnotherDay(axis: Float64Array, spectrum: Float64Array, day: number): Float64Array {
  // Seeded by the spectrum, so that a copy is the same whichever fold or thread makes it first.
  const random = seededRandom((spectrumDigest(spectrum) + day) % 2 ** 32);
  return disturbancesOn(axis).reduce(
    (y, { apply, ordinary }) => apply(axis, y, (2 * random() - 1) * Math.max(ordinary.ftir, ordinary.raman)),
    spectrum,
  );
}

interface Copies {
  replicates: Matrix;
  mean: Float64Array;
  byDay: Matrix;
}

/** By a sample's first replicate. The folds of a validation share their rows, and so the copies and the views of them. */
const remembered = new WeakMap<Float64Array, Copies>();

function copiesOf(replicates: Matrix): Copies {
  const known = remembered.get(replicates[0]);
  if (known?.replicates.length === replicates.length && known.replicates.every((y, i) => y === replicates[i])) {
    return known;
  }
  const made = { replicates, mean: columnMeans(replicates), byDay: [] };
  remembered.set(replicates[0], made);
  return made;
}

/** Of samples' means, since in one replicate a shift mostly moves noise, which would hide what it does to the bands. */
export function otherDays({ axis, values }: Rows, samples: number[][]): OtherDays {
  const chosen = evenlySpread(samples, MOST_COPIES).map((rows) => copiesOf(rows.map((row) => values[row])));
  const days = range(Math.round(MOST_COPIES / chosen.length));
  const forEveryDay = (spectrumOf: (copies: Copies, day: number) => Float64Array): Rows =>
    asSamples(
      axis,
      days.flatMap((day) => chosen.map((copies) => [spectrumOf(copies, day)])),
    );
  return {
    measured: forEveryDay(({ mean }) => mean),
    disturbed: forEveryDay(({ mean, byDay }, day) => (byDay[day] ??= onAnotherDay(axis, mean, day))),
  };
}
