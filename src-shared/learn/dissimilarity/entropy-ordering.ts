import { range, sum } from 'd3-array';
import { zeros, type Matrix } from '../rows.ts';

export interface EntropyOrdering {
  /** Every template, from the first removed (the least typical) to the one left at the end. */
  order: number[];
  /** The fall in entropy at each removal. */
  falls: number[];
}

/** Row sums that are equal on paper differ by rounding; within this share they tie, and the lower index goes first. */
const TIE = 1e-12;

/**
 * Orders one class's templates by repeatedly removing the one whose loss lowers the entropy of the pairwise similarities
 * least. The similarities are scaled once to sum to one, which the paper omits; without that the order depends on units.
 */
export function entropyOrdering(similarities: Matrix): EntropyOrdering {
  const total = sum(similarities, (row, i) => sum(row.subarray(0, i)));
  const terms = zeros(similarities.length, similarities.length);
  similarities.forEach((row, i) => {
    for (let j = 0; j < i; j++)
      if (row[j] > 0) terms[i][j] = terms[j][i] = (-row[j] / total) * Math.log2(row[j] / total);
  });
  const rowSums = terms.map((row) => sum(row));
  const entropy = (termSum: number, count: number): number =>
    count <= 2 ? 0 : termSum / Math.log2((count * (count - 1)) / 2);
  const remaining = range(terms.length);
  const order: number[] = [];
  const falls: number[] = [];
  let termSum = sum(rowSums) / 2;
  const margin = TIE * termSum;
  while (remaining.length > 1) {
    // With three left, any removal takes the entropy to zero, so they tie.
    const leaving =
      remaining.length <= 3 ? remaining[0] : remaining.reduce((a, b) => (rowSums[b] < rowSums[a] - margin ? b : a));
    falls.push(entropy(termSum, remaining.length) - entropy(termSum - rowSums[leaving], remaining.length - 1));
    termSum -= rowSums[leaving];
    order.push(leaving);
    remaining.splice(remaining.indexOf(leaving), 1);
    for (const other of remaining) rowSums[other] -= terms[leaving][other];
  }
  return { order: [...order, ...remaining], falls };
}

/** The templates whose removal made the largest jumps in the fall of entropy: at least two, and all of them at 100%. */
export function topPercentage({ order, falls }: EntropyOrdering, percent: number): number[] {
  const jumps = falls.map((fall, k) => (k === 0 ? 0 : fall - falls[k - 1]));
  const byJump = range(falls.length).sort((a, b) => jumps[b] - jumps[a]);
  const count = percent >= 100 ? order.length : Math.max(2, Math.floor((percent * falls.length) / 100));
  return [...byJump, falls.length].slice(0, Math.min(count, order.length)).map((position) => order[position]);
}
