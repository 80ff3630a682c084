import { median, quantile } from 'd3-array';
import { classSizes, indicesWhere } from '../rows.ts';
import { FEWEST_PATIENTS } from '../validation/folds.ts';
import type { Bounds } from './bounds.ts';
import { gapAfter, usualGap, type CommonGap } from './gaps.ts';
import { startJoins, type Joins } from './joins.ts';
import type { Neighbours } from './nearest.ts';

/** In usual gaps, before allowing for the number of patients. Real cohorts of different people reach 9. */
const ISLAND_GAP = 10;
/** The nearest outsider is also this many times as far as the furthest member. */
const ISLAND_RATIO = 2;
/** The mean strength of all the possible links between two groups. A chain has too few to reach it. */
const LEAST_LINKAGE = 0.25;
/** A link counts for nothing, and in full, at these shares of the margin that the best tenth of links have. */
const MARGIN_SHARES = [0.2, 0.45];

/** Its `join` does nothing unless `mayJoin`. */
interface Grouping extends Joins, Bounds {
  mayJoin(a: number, b: number): boolean;
}

/** Keeps groups within their bounds, and leaves each class the patients that its folds need. */
export function startGrouping(bounds: Bounds): Grouping {
  const { kinds, largest } = bounds;
  const { groupOf, join } = startJoins(kinds.length);
  const left = classSizes(kinds, new Set(kinds).size);
  const mayJoin = (a: number, b: number): boolean =>
    groupOf(a) !== groupOf(b) &&
    kinds[a] === kinds[b] &&
    left[kinds[a]] > FEWEST_PATIENTS &&
    groupOf(a).length + groupOf(b).length <= Math.max(largest[a], largest[b]);
  return {
    ...bounds,
    groupOf,
    mayJoin,
    join(a, b) {
      if (!mayJoin(a, b)) return;
      join(a, b);
      left[kinds[a]]--;
    },
  };
}

/** Joins patients of one class who are each other's nearest, with so wide a gap around them that it needs no other evidence. */
export function joinIslands({ kinds, largest, mayJoin, join }: Grouping, neighbours: Neighbours): void {
  const { count, others } = neighbours;
  const least = (ISLAND_GAP + Math.log(kinds.length)) * usualGap(neighbours);
  const withNearest = (patient: number, rank: number): number[] => [
    patient,
    ...others.subarray(patient * count, patient * count + rank),
  ];
  const hasGap = (patient: number, rank: number): boolean =>
    gapAfter(neighbours, patient, rank) > Math.max(least, rank * Math.log(ISLAND_RATIO));
  kinds.forEach((kind, patient) => {
    for (let rank = 1; rank < Math.min(count, largest[patient]); rank++) {
      if (!hasGap(patient, rank)) continue;
      const island = withNearest(patient, rank);
      const belongs = (member: number): boolean =>
        kinds[member] === kind &&
        hasGap(member, rank) &&
        withNearest(member, rank).every((other) => island.includes(other));
      if (!island.some((member) => mayJoin(patient, member)) || !island.every(belongs)) continue;
      for (const member of island) join(patient, member);
    }
  });
}

/**
 * From 0 to 1, for each suspect's `reach` nearest. A link is strong if it stands out from further neighbours about as well
 * as the best do, or is as short as those that do. So where only some IDs are replicates, the rest are left alone. The
 * fainter the cohort's gap, the less it means that a link does not stand out.
 */
function linkStrengths(
  { count, distances }: Neighbours,
  { reach, ratio }: CommonGap,
  suspects: number[],
): Float32Array {
  const strengths = new Float32Array((distances.length / count) * reach);
  const stranger = Math.min(count - 1, 2 * reach + 2);
  for (let rank = 0; rank < reach; rank++) {
    const lengths = suspects.map((patient) => distances[patient * count + rank]);
    const margins = suspects.map((patient, at) => Math.log(distances[patient * count + stranger] / lengths[at]));
    const best = quantile(margins, 0.9) ?? 0;
    const [none, clear] = MARGIN_SHARES.map((share) => share * best);
    const short = median(lengths.filter((_, at) => margins[at] >= clear)) ?? 0;
    suspects.forEach((patient, at) => {
      const standing = lengths[at] <= short || margins[at] >= clear ? 1 : (margins[at] - none) / (clear - none);
      strengths[patient * reach + rank] = Math.max(ratio ** -1.5, standing);
    });
  }
  return strengths;
}

/** In a cohort known to hold replicates: average linkage over each suspect's `reach` nearest, the shortest links first. */
export function joinNeighbours(
  { groupOf, mayJoin, join }: Grouping,
  neighbours: Neighbours,
  gap: CommonGap,
  suspects: number[],
): void {
  const { reach } = gap;
  const { count, others, distances } = neighbours;
  const strengths = linkStrengths(neighbours, gap, suspects);
  const entry = (link: number): number => Math.floor(link / reach) * count + (link % reach);
  const pull = (from: number[], to: number[]): number => {
    let total = 0;
    for (const patient of from) {
      for (let rank = 0; rank < reach; rank++)
        if (groupOf(others[patient * count + rank]) === to) total += strengths[patient * reach + rank];
    }
    return total;
  };
  const links = indicesWhere(strengths.length, (link) => strengths[link] >= LEAST_LINKAGE).sort(
    (a, b) => distances[entry(a)] - distances[entry(b)],
  );
  // Sure groups form first, and only then take in those who are left.
  for (const least of [0.75, 0.5, LEAST_LINKAGE]) {
    for (const link of links) {
      const [a, b] = [Math.floor(link / reach), others[entry(link)]];
      if (!mayJoin(a, b)) continue;
      const [one, other] = [groupOf(a), groupOf(b)];
      if (pull(one, other) + pull(other, one) >= least * 2 * one.length * other.length) join(a, b);
    }
  }
}
