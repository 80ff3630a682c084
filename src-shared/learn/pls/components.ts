import { range } from 'd3-array';
import { addScaled, dot } from '../kernels/dense.ts';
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

/** Below this share of the first component's size, what remains is rounding error. */
const EXHAUSTED = 1e-11;

/** Repeated squaring: after k rounds, the second eigenvalue counts for its ratio to the first to the power 2^k. */
function dominantEigenvector(symmetric: number[][]): number[] {
  let power = symmetric;
  for (let round = 0; round < 40; round++) {
    const trace = power.reduce((sum, row, i) => sum + row[i], 0);
    const previous = power;
    power = previous.map((a) => previous.map((b) => a.reduce((sum, value, i) => sum + value * b[i], 0) / trace ** 2));
    if (!(power.reduce((sum, row, i) => sum + row[i], 0) < 1 - 1e-7)) break;
  }
  return power[power.reduce((best, row, i) => (row[i] > power[best][best] ? i : best), 0)];
}

function combine(vectors: Matrix, factors: number[]): Float64Array {
  const sum = new Float64Array(vectors[0].length);
  vectors.forEach((vector, index) => addScaled(sum, factors[index], vector));
  return sum;
}

/** Helmert's orthonormal contrasts. Centred 0/1 columns sum to zero, so these lose nothing and save a column. */
function classContrasts(classCount: number): number[][] {
  return range(1, classCount).map((j) =>
    range(classCount).map((k) => (k < j ? 1 : k === j ? -j : 0) / Math.sqrt(j * (j + 1))),
  );
}

/** Uᵀ K U, which is symmetric. */
function covariances(columns: Matrix, images: Matrix): number[][] {
  const lower = columns.map((column, i) => images.slice(0, i + 1).map((image) => dot(column, image)));
  return lower.map((_, i) => lower.map((_, j) => lower[Math.max(i, j)][Math.min(i, j)]));
}

function scale(vector: Float64Array, factor: number): void {
  for (let i = 0; i < vector.length; i++) vector[i] *= factor;
}

/**
 * Partial least squares from the Gram matrix K = X Xᵀ of the centred rows, which enters only through `gramTimes`, once a
 * component. So X may be left as it is, and any orthogonal basis of the rows will do. `classColumns` holds one centred
 * 0/1 column a class. There are fewer than `count` components if the data run out.
 */
export function extractComponents(
  gramTimes: (vector: Float64Array) => Float64Array,
  classColumns: Matrix,
  count: number,
  algorithm: PlsAlgorithm,
): Component[] {
  const contrasts = classContrasts(classColumns.length);
  const responses = contrasts.map((contrast) => combine(classColumns, contrast));
  const original = algorithm === 'simpls' ? responses.map((column) => column.slice()) : responses;
  const images = responses.map(gramTimes);
  const components: Component[] = [];
  const loadingBasis: { vector: Float64Array; image: Float64Array }[] = [];
  let firstLength = 0;
  while (components.length < count) {
    const mixture = dominantEigenvector(covariances(responses, images));
    const weight = combine(responses, mixture);
    const scores = combine(images, mixture);
    const rotation = weight.slice();
    for (const earlier of components) {
      const overlap = dot(earlier.scores, scores);
      addScaled(scores, -overlap, earlier.scores);
      addScaled(rotation, -overlap, earlier.rotation);
    }
    const length = Math.sqrt(dot(scores, scores));
    firstLength ||= length;
    if (!(length > EXHAUSTED * firstLength)) break;
    scale(scores, 1 / length);
    scale(rotation, 1 / length);
    let amounts = original.map((column) => dot(column, scores));
    const loadings = classColumns.map((_, k) =>
      contrasts.reduce((total, contrast, j) => total + contrast[k] * amounts[j], 0),
    );
    components.push({ scores, weight, rotation, loadings });
    if (components.length === count) break;

    // NIPALS takes the scores out of Y. SIMPLS takes the orthonormalised loading Xᵀ t out of Xᵀ Y.
    const vector = algorithm === 'simpls' ? scores.slice() : scores;
    const image = gramTimes(vector);
    if (algorithm === 'simpls') {
      for (const earlier of [...loadingBasis, ...loadingBasis]) {
        const overlap = dot(earlier.image, vector);
        addScaled(vector, -overlap, earlier.vector);
        addScaled(image, -overlap, earlier.image);
      }
      const factor = 1 / Math.sqrt(dot(vector, image));
      scale(vector, factor);
      scale(image, factor);
      loadingBasis.push({ vector, image });
      amounts = responses.map((column) => dot(column, image));
    }
    amounts.forEach((amount, k) => {
      addScaled(responses[k], -amount, vector);
      addScaled(images[k], -amount, image);
    });
  }
  return components;
}
