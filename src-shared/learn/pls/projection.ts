import { mean } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { centred, crossProducts } from '../kernels/dense.ts';
import { residentMatrix, type ResidentMatrix } from '../kernels/resident-matrix.ts';
import { withScratch } from '../kernels/wasm.ts';
import { classSizes, columnMeans, type LabelledRows, type Matrix } from '../rows.ts';
import { classContrasts, contrastColumn, extractComponents, type GramTimes, type PlsAlgorithm } from './components.ts';

export const MOST_COMPONENTS = 60;

export interface PlsFit {
  centre: Float64Array;
  /** One direction a component; the centred training rows have orthonormal scores along them. */
  rotations: Matrix;
  /** Yᵀ t: for each component, one entry a class, or the quantity's one. */
  loadings: number[][];
  /** The NIPALS or SIMPLS weight vectors, of any length. Empty unless asked for. */
  weights: Matrix;
}

export function gramOf(x: ResidentMatrix): GramTimes {
  return (vector, out) => out.set(x.times(x.transposeTimes(vector)));
}

function responsesOf({ labels, classCount, quantities }: LabelledRows): { contrasts: number[][]; columns: Matrix } {
  if (quantities) {
    const centre = mean(quantities) ?? 0;
    return { contrasts: [[1]], columns: [quantities.map((value) => value - centre)] };
  }
  const sizes = classSizes(labels, classCount);
  const contrasts = classContrasts(classCount);
  return { contrasts, columns: contrasts.map((contrast) => contrastColumn(contrast, labels, sizes)) };
}

/** PLS of the rows against their quantity, or against one 0/1 column a class. */
export function fitPls(rows: LabelledRows, count: number, algorithm: PlsAlgorithm, withWeights = false): PlsFit {
  const centre = columnMeans(rows.values);
  const rowCount = rows.labels.length;
  return withScratch((scratch) => {
    const x = residentMatrix(scratch, rows.values, centre);
    const possible = Math.min(count, rowCount - 1, centre.length);
    const components = extractComponents(scratch, gramOf(x), responsesOf(rows), possible, algorithm);
    if (components.length === 0) {
      const cause = rows.quantities
        ? 'nothing in the spectra varies with the values'
        : 'the classes have the same mean spectrum';
      throw new Refusal(`After preprocessing ${cause}, so PLS has nothing to learn.`);
    }
    return {
      centre,
      rotations: components.map(({ rotation }) => x.transposeTimes(rotation)),
      loadings: components.map(({ loadings }) => loadings),
      weights: withWeights ? components.map(({ weight }) => x.transposeTimes(weight)) : [],
    };
  });
}

export const projectionSchema = z.object({
  centre: z.array(z.number()),
  rotations: z.array(z.array(z.number())).min(1),
});

export type Projection = z.infer<typeof projectionSchema>;

/** SIMPLS scores scaled to unit variance, so that one kernel width suits the tuning folds and the final fit alike. */
export function fitScoreProjection(rows: LabelledRows, count: number): Projection {
  const { centre, rotations } = fitPls(rows, count, 'simpls');
  const factor = Math.sqrt(rows.values.length - 1);
  return { centre: [...centre], rotations: rotations.map((rotation) => [...rotation].map((value) => value * factor)) };
}

/** For each row, its score on each component. */
export function project(
  { centre, rotations }: { centre: ArrayLike<number>; rotations: ArrayLike<number>[] },
  values: Matrix,
): Matrix {
  return crossProducts(centred(values, centre), rotations);
}
