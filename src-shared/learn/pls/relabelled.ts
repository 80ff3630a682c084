import { addScaled, centred, crossProducts } from '../kernels/dense.ts';
import { residentMatrix } from '../kernels/resident-matrix.ts';
import { tridiagonalise } from '../kernels/tridiagonal.ts';
import type { Scratch } from '../kernels/wasm.ts';
import { columnMeans, groupRows, zeros, type Split } from '../rows.ts';
import { extractComponents } from './components.ts';
import type { HeldOutFit } from './held-out.ts';

/** The reduction costs the cube of the rows; past this many it no longer repays a thousand permutations. */
const MOST_ROWS_REDUCED = 3000;

/** The training rows in some orthogonal basis. */
interface RowSpace {
  gramTimes(vector: Float64Array): Float64Array;
  /** Turns one value a sample into a vector of this basis. */
  spread(bySample: Float64Array): Float64Array;
  heldScores(rotation: Float64Array): Float64Array;
}

/** In the basis that makes the Gram matrix tridiagonal, a component costs O(n) and not O(np). */
function reducedSpace(scratch: Scratch, { training, held }: Split, samples: number[][]): RowSpace {
  const centre = columnMeans(training.values);
  const x = centred(training.values, centre);
  const cross = crossProducts(centred(held.values, centre), x);
  const gram = tridiagonalise(crossProducts(x));
  const indicators = zeros(samples.length, x.length);
  samples.forEach((rows, sample) => rows.forEach((row) => (indicators[sample][row] = 1)));
  [...indicators, ...cross].forEach(gram.rotate);
  return {
    gramTimes: gram.times,
    spread: residentMatrix(scratch, indicators).transposeTimes,
    heldScores: residentMatrix(scratch, cross).times,
  };
}

function plainSpace(scratch: Scratch, { training, held }: Split, samples: number[][]): RowSpace {
  const centre = columnMeans(training.values);
  const x = residentMatrix(scratch, training.values, centre);
  const heldX = residentMatrix(scratch, held.values, centre);
  return {
    gramTimes: (vector) => x.times(x.transposeTimes(vector)),
    spread(bySample) {
      const byRow = new Float64Array(training.values.length);
      samples.forEach((rows, sample) => rows.forEach((row) => (byRow[row] = bySample[sample])));
      return byRow;
    },
    heldScores: (rotation) => heldX.times(x.transposeTimes(rotation)),
  };
}

/** Prepares one split for PLS-DA under many labellings. The result is valid as long as `scratch` is. */
export function relabelledPls(
  scratch: Scratch,
  split: Split,
): (labelOfSample: Int32Array, count: number) => HeldOutFit {
  const { training } = split;
  const rowCount = training.values.length;
  const samples = groupRows(training.samples);
  const space = (rowCount <= MOST_ROWS_REDUCED ? reducedSpace : plainSpace)(scratch, split, samples);
  const members = zeros(training.classCount, samples.length);
  return (labelOfSample, count) => {
    const sizes = members.map(() => 0);
    members.forEach((member) => member.fill(0));
    samples.forEach((rows, sample) => {
      const label = labelOfSample[training.samples[rows[0]]];
      sizes[label] += rows.length;
      members[label][sample] = 1;
    });
    // The centred columns sum to zero, so the last follows from the others.
    const last = new Float64Array(rowCount);
    const responses = members.slice(0, -1).map((member, k) => {
      for (let sample = 0; sample < member.length; sample++) member[sample] -= sizes[k] / rowCount;
      const response = space.spread(member);
      addScaled(last, -1, response);
      return response;
    });
    const possible = Math.min(count, rowCount - 1, training.axis.length);
    const components = extractComponents(space.gramTimes, [...responses, last], possible, 'nipals');
    if (components.length === 0) return { sizes, loadings: [], scores: zeros(1, split.held.values.length) };
    return {
      sizes,
      loadings: components.map(({ loadings }) => loadings),
      scores: components.map(({ rotation }) => space.heldScores(rotation)),
    };
  };
}
