import { min, range, sum } from 'd3-array';
import { Refusal } from '../../refusal.ts';
import { scoreEach } from '../guard/scoring.ts';
import { dot } from '../kernels/dense.ts';
import type { Pipeline } from '../pipeline.ts';
import { fitWays, relevanceOf, WAYS } from './ways.ts';
import { namedRows } from './match-standards.ts';
import { leavingOut, type Pairs, type Standard } from './pairs.ts';
import { difference } from './smoothing.ts';
import type { Standardisation } from './standardisation.ts';

/** A standard's scores on the first instrument, and on the second by a transfer that never saw it. */
export interface LeftOut {
  standard: Standard;
  fold: number;
  first: Float64Array;
  second: Float64Array;
}

/** A way whose squared misses are twice the best one's gets a sixteenth of its share. */
const SHARPNESS = 4;

/** For each way, the squared difference between the instruments. Infinite where the recipe cannot process its spectrum. */
type Misses = number[];

function sharesFrom(misses: Misses[]): number[] {
  const totals = range(WAYS).map((way) => sum(misses, (each) => each[way]) + Number.MIN_VALUE);
  const least = min(totals) ?? 0;
  const odds = totals.map((total) => (total === least ? 1 : (least / total) ** SHARPNESS));
  return odds.map((each) => each / sum(odds));
}

/** Blends the ways by how well each gives the first instrument's scores for standards that it has not seen. */
export function fitStandardisation(
  pipeline: Pipeline,
  pairs: Pairs,
): { standardisation: Standardisation; leftOut: LeftOut[] } {
  const relevance = relevanceOf(pairs);
  const scoresBy = (standardisation: Standardisation, held: Standard[]): (Float64Array | null)[] =>
    scoreEach(
      { ...pipeline, standardisation },
      pairs.axis,
      held.map(({ replicates }) => replicates),
    );
  const folds = leavingOut(pairs).map(({ held, rest }) => {
    const blend = fitWays(rest, relevance);
    const firsts = scoreEach(
      pipeline,
      pairs.rows.axis,
      held.map(({ firstReplicates }) => firstReplicates),
    );
    const byWay = range(WAYS).map((way) => scoresBy(blend(range(WAYS).map((other) => Number(other === way))), held));
    const misses = firsts.map((first, at) =>
      byWay.map((scores) => {
        const miss = first && scores[at] && difference(scores[at], first);
        return miss ? dot(miss, miss) : Infinity;
      }),
    );
    return { held, blend, firsts, misses };
  });
  const leftOut = folds.flatMap(({ held, blend, firsts }, fold) => {
    // Nor does a standard help to choose the blend that it is judged by.
    const seconds = scoresBy(blend(sharesFrom(folds.toSpliced(fold, 1).flatMap(({ misses }) => misses))), held);
    return held.map((standard, at) => {
      const [first, second] = [firsts[at], seconds[at]];
      if (first && second) return { standard, fold, first, second };
      throw new Refusal(
        `The model's recipe cannot process the standard ${namedRows(standard.given)}. Measure it again, or take it out.`,
      );
    });
  });
  return { standardisation: fitWays(pairs, relevance)(sharesFrom(folds.flatMap(({ misses }) => misses))), leftOut };
}
