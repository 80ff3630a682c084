import { range } from 'd3-array';
import { seededRandom } from '../../random.ts';
import { DISTURBANCES } from '../disturbances/disturbances.ts';
import { asSingleSpectra, evenlySpread, type Rows } from '../rows.ts';
import { spectrumDigest } from '../validation/spectrum-digest.ts';

/** Several times the number of disturbances, so that each shows on many patients. */
const MOST_COPIES = 192;

/** Row for row, some spectra as they were measured and as another day might have measured them. */
export interface OtherDays {
  measured: Rows;
  disturbed: Rows;
}

/** The folds of a validation share their rows, and so the copies and the views of them. */
const copies = new WeakMap<Float64Array, Float64Array[]>();

/** Every disturbance at once. A table need not say what measured it, so each has the larger technique's size. */
function onAnotherDay(axis: Float64Array, spectrum: Float64Array, day: number): Float64Array {
  const known = copies.get(spectrum) ?? [];
  copies.set(spectrum, known);
  if (day in known) return known[day];
  // Seeded by the spectrum, so that a copy is the same whichever fold or thread makes it first.
  const random = seededRandom((spectrumDigest(spectrum) + day) % 2 ** 32);
  known[day] = DISTURBANCES.reduce(
    (y, { apply, ordinary }) => apply(axis, y, (2 * random() - 1) * Math.max(ordinary.ftir, ordinary.raman)),
    spectrum,
  );
  return known[day];
}

/** Single replicates rather than their mean: wider bands also take away noise, which a normalised view feels. */
export function otherDays({ axis, values }: Rows, samples: number[][]): OtherDays {
  const chosen = evenlySpread(samples, MOST_COPIES);
  const draws = range(Math.floor(MOST_COPIES / chosen.length)).flatMap((day) =>
    chosen.map((rows) => ({ day, spectrum: values[rows[day % rows.length]] })),
  );
  const none = new Int32Array(draws.length);
  const measured = asSingleSpectra({
    axis,
    values: draws.map(({ spectrum }) => spectrum),
    samples: none,
    patients: none,
  });
  const disturbed = draws.map(({ spectrum, day }) => onAnotherDay(axis, spectrum, day));
  return { measured, disturbed: { ...measured, values: disturbed } };
}
