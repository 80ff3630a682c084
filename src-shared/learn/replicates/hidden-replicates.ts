import { greatest, max, mean, quantile, range } from 'd3-array';
import type { Cohort } from '../cohort.ts';
import { evenlySpread } from '../rows.ts';
import { boundsOf } from './bounds.ts';
import { commonGap, RANKS_BEYOND } from './gaps.ts';
import { joinIslands, joinNeighbours, startGrouping } from './grouping.ts';
import { allNeighbours, findNeighbours, noNeighbours, type Neighbours } from './nearest.ts';
import { personalAxes } from './personal-axes.ts';
import { directionsAlong, viewsOf, type View } from './views.ts';

/** Islands of up to this many are looked for even if the cohort shows no common gap. */
const LARGEST_ISLAND = 12;
const MOST_ASKED = 1000;
const MOST_HELD_OUT = 1 / 8;
/** In standard errors. IDs that have replicates of their own were probably given with care, and need more. */
const LEAST_EVIDENCE = 4.5;
const MORE_IF_REPEATED = 1.5;
/** Of the spectra that a complete patient has. */
const SHORT_SHARE = 0.7;

/** Whom to test, and how much evidence that needs: everyone, and on their own the IDs that are short of spectra. */
function suspectsAmong(patients: number[][]): { suspects: number[]; least: number }[] {
  const sizes = patients.map((rows) => rows.length);
  const bySpectrum = patients.flatMap((rows) => rows.map(() => rows.length));
  const full = quantile(bySpectrum, 0.75) ?? 0;
  const all = range(sizes.length);
  const short = all.filter((patient) => sizes[patient] <= SHORT_SHARE * full);
  return (short.length > 0 ? [all, short] : [all]).map((suspects) => ({
    suspects,
    least: LEAST_EVIDENCE + MORE_IF_REPEATED * (mean(suspects, (patient) => Number(sizes[patient] > 1)) ?? 0),
  }));
}

/** Each asked patient's neighbours along personal axes that were learnt without that patient. */
function heldOutNeighbours(view: View, asked: number[], count: number): Neighbours {
  const all = range(view.means.length);
  const folds = Math.ceil(asked.length / (MOST_HELD_OUT * all.length));
  const found = noNeighbours(asked.length, count);
  for (const fold of range(folds)) {
    const slots = range(fold, asked.length, folds);
    const held = new Set(slots.map((slot) => asked[slot]));
    const axes = personalAxes(
      view,
      all.filter((patient) => !held.has(patient)),
    );
    findNeighbours(directionsAlong(axes, view.means), [...held], all, found, slots);
  }
  return found;
}

/**
 * Groups of patients, by their places in `patients`, whose spectra lie far closer together than those of different people.
 * First the cohort as a whole is tested for replicates under different IDs. If it has them, neighbours are joined freely,
 * since a wrong join costs little and a missed one leaks. If not, only islands that stand far apart are joined.
 *
 * A group never spans classes: a near copy in another class cannot flatter a score, and whole groups can then be
 * stratified and permuted as patients are.
 *
 * `patients` lists each one's rows, in an order that is as good as random.
 */
export function hiddenReplicates(cohort: Cohort, labels: Int32Array, patients: number[][]): number[][] {
  const bounds = boundsOf(labels, patients);
  const largest = max(bounds.largest) ?? 0;
  if (largest < 2) return [];

  const all = range(patients.length);
  const asked = evenlySpread(all, MOST_ASKED);
  const countFor = (size: number): number => Math.min(all.length - 1, Math.min(size, largest) + RANKS_BEYOND);
  const tests = suspectsAmong(patients);
  const views = viewsOf(cohort, patients, bounds.kinds);
  const balanced = views.map((view) => directionsAlong(view.balanced, view.means));
  const gaps = views.flatMap((view, index) =>
    [
      {
        neighbours: findNeighbours(balanced[index], asked, all, noNeighbours(asked.length, countFor(largest))),
        directions: () => balanced[index],
      },
      {
        neighbours: heldOutNeighbours(view, asked, countFor(largest)),
        directions: () => directionsAlong(personalAxes(view, all), view.means),
      },
    ].flatMap(({ neighbours, directions }) =>
      tests.flatMap(({ suspects, least }) => {
        const gap = commonGap(neighbours, asked, new Set(suspects), bounds, least);
        return gap ? { ...gap, directions, suspects } : [];
      }),
    ),
  );
  const gap = greatest(gaps, ({ support }) => support);

  const grouping = startGrouping(bounds);
  if (gap) {
    const neighbours = allNeighbours(gap.directions(), countFor(Math.max(3 * gap.reach, LARGEST_ISLAND)));
    joinIslands(grouping, neighbours);
    joinNeighbours(grouping, neighbours, gap, gap.suspects);
  } else {
    for (const directions of balanced) joinIslands(grouping, allNeighbours(directions, countFor(LARGEST_ISLAND)));
  }
  return [...new Set(all.map(grouping.groupOf))].filter((group) => group.length > 1);
}
