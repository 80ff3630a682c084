import { range } from 'd3-array';
import type { Scratch } from '../kernels/wasm.ts';
import type { Matrix } from '../rows.ts';

/** NIPALS is R's `oscorespls` and scikit-learn; SIMPLS is MATLAB's `plsregress`. For two classes their scores agree. */
export type PlsAlgorithm = 'nipals' | 'simpls';

/** Directions are held as weights on the training rows: the direction itself is Xᵀ times them. */
export interface Component {
  /** The training scores t, of unit length and orthogonal to the other components'. */
  scores: Float64Array;
  /** The direction w of greatest covariance with what is left of the responses. */
  weight: Float64Array;
  /** The direction r that gives the scores straight from the centred spectra: t = X r. */
  rotation: Float64Array;
  /** Yᵀ t, one entry a class. */
  loadings: number[];
}

/** out = X Xᵀ v, for the centred training rows X. */
export type GramTimes = (vector: Float64Array, out: Float64Array) => void;

/** Below this share of the first component's size, what remains is rounding error. */
const EXHAUSTED = 1e-11;

/** Repeated squaring: after k rounds, the second eigenvalue counts for its ratio to the first to the power 2^k. */
function dominantEigenvector(size: number, entry: (i: number, j: number) => number): number[] {
  if (size === 1) return [1];
  let power: number[] = [];
  let square: number[] = [];
  let trace = 0;
  for (let at = 0; at < size * size; at++) {
    const [i, j] = [Math.floor(at / size), at % size];
    power.push(j < i ? power[j * size + i] : entry(i, j));
    if (i === j) trace += power[at];
  }
  for (let round = 0; round < 40; round++) {
    const factor = 1 / (trace * trace);
    trace = 0;
    for (let i = 0; i < size; i++) {
      for (let j = 0; j < size; j++) {
        let sum = 0;
        for (let k = 0; k < size; k++) sum += power[i * size + k] * power[j * size + k];
        square[i * size + j] = sum * factor;
      }
      trace += square[i * size + i];
    }
    [power, square] = [square, power];
    if (!(trace < 1 - 1e-7)) break;
  }
  let best = 0;
  for (let i = 1; i < size; i++) if (power[i * size + i] > power[best * size + best]) best = i;
  return power.slice(best * size, (best + 1) * size);
}

/** Helmert's orthonormal contrasts. Centred 0/1 columns sum to zero, so these lose nothing and save a column. */
export function classContrasts(classCount: number): number[][] {
  return range(1, classCount).map((j) =>
    range(classCount).map((k) => (k < j ? 1 : k === j ? -j : 0) / Math.sqrt(j * (j + 1))),
  );
}

/** A contrast's value for each label, centred over rows that fall into the classes as `sizes` says. */
export function contrastColumn(contrast: number[], labels: Int32Array, sizes: number[]): Float64Array {
  const mean = sizes.reduce((total, size, k) => total + size * contrast[k], 0) / sizes.reduce((a, b) => a + b);
  const column = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++) column[row] = contrast[labels[row]] - mean;
  return column;
}

/**
 * Partial least squares against one 0/1 column a class, given as one column a contrast. The spectra enter only through
 * `gramTimes`, once a component, so X may be left as it is and any orthogonal basis of the rows will do. There are fewer
 * than `count` components if the data run out. They are valid as long as `scratch` is.
 */
export function extractComponents(
  scratch: Scratch,
  gramTimes: GramTimes,
  { contrasts, columns }: { contrasts: number[][]; columns: Matrix },
  count: number,
  algorithm: PlsAlgorithm,
): Component[] {
  const { kernels } = scratch;
  const size = columns[0].length;
  const dot = (a: Float64Array, b: Float64Array): number => kernels.dot(a.byteOffset, b.byteOffset, size);
  const addScaled = (target: Float64Array, factor: number, source: Float64Array): void =>
    kernels.addScaled(target.byteOffset, factor, source.byteOffset, size);
  const combine = (vectors: Matrix, factors: number[]): Float64Array => {
    const sum = scratch.f64(size);
    vectors.forEach((vector, index) => addScaled(sum, factors[index], vector));
    return sum;
  };
  const imageOf = (vector: Float64Array): Float64Array => {
    const image = scratch.f64(size);
    gramTimes(vector, image);
    return image;
  };

  const responses = columns.map(scratch.copy);
  const original = algorithm === 'simpls' ? columns.map(scratch.copy) : responses;
  const images = responses.map(imageOf);
  const components: Component[] = [];
  const loadingBasis: { vector: Float64Array; image: Float64Array }[] = [];
  let firstLength = 0;
  while (components.length < count) {
    const mixture = dominantEigenvector(responses.length, (i, j) => dot(responses[i], images[j]));
    const weight = combine(responses, mixture);
    const rest = combine(images, mixture);
    const overlaps = components.map((earlier) => {
      const overlap = dot(earlier.scores, rest);
      addScaled(rest, -overlap, earlier.scores);
      return overlap;
    });
    const length = Math.sqrt(dot(rest, rest));
    firstLength ||= length;
    if (!(length > EXHAUSTED * firstLength)) break;
    const scores = combine([rest], [1 / length]);
    const rotation = combine([weight], [1 / length]);
    components.forEach((earlier, a) => addScaled(rotation, -overlaps[a] / length, earlier.rotation));
    let amounts = original.map((column) => dot(column, scores));
    const loadings = contrasts[0].map((_, k) =>
      amounts.reduce((total, amount, j) => total + contrasts[j][k] * amount, 0),
    );
    components.push({ scores, weight, rotation, loadings });
    if (components.length === count) break;

    // NIPALS takes the scores out of Y. SIMPLS takes the orthogonalised loading Xᵀ t out of Xᵀ Y.
    const vector = algorithm === 'simpls' ? scratch.copy(scores) : scores;
    const image = imageOf(vector);
    if (algorithm === 'simpls') {
      for (const earlier of [...loadingBasis, ...loadingBasis]) {
        const overlap = dot(earlier.image, vector) / dot(earlier.image, earlier.vector);
        addScaled(vector, -overlap, earlier.vector);
        addScaled(image, -overlap, earlier.image);
      }
      loadingBasis.push({ vector, image });
      amounts = responses.map((column) => dot(column, image) / dot(vector, image));
    }
    amounts.forEach((amount, k) => {
      addScaled(responses[k], -amount, vector);
      addScaled(images[k], -amount, image);
    });
  }
  return components;
}
