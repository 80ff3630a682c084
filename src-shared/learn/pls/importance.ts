import { sum } from 'd3-array';
import { addScaled, dot } from '../kernels/dense.ts';
import { columnMeans } from '../rows.ts';
import type { PlsFit } from './projection.ts';

/** Variable importance in projection, from NIPALS weights. Its squares average 1. */
export function variableImportance({ weights, loadings }: PlsFit): number[] {
  const explained = loadings.map((loading) => dot(loading, loading));
  const squares = new Float64Array(weights[0].length);
  weights.forEach((weight, a) => {
    const share = explained[a] / sum(explained);
    addScaled(
      squares,
      (squares.length * share) / dot(weight, weight),
      weight.map((value) => value * value),
    );
  });
  return Array.from(squares, Math.sqrt);
}

/**
 * As caret's `varImp`: each component's part of a class's coefficient counts by that component's share of the fall in
 * squared error. The whole table is rescaled to 0-100, then averaged over the classes.
 */
export function coefficientImportance({ rotations, loadings }: PlsFit): number[] {
  const table = loadings[0].map((_, k) => {
    const fall = sum(loadings, (loading) => loading[k] ** 2) || 1;
    const importance = new Float64Array(rotations[0].length);
    rotations.forEach((rotation, a) =>
      addScaled(importance, Math.abs(loadings[a][k]) ** 3 / fall, rotation.map(Math.abs)),
    );
    return importance;
  });
  const lowest = Math.min(...table.map((row) => row.reduce((a, b) => Math.min(a, b))));
  const highest = Math.max(...table.map((row) => row.reduce((a, b) => Math.max(a, b))));
  return Array.from(columnMeans(table), (value) =>
    highest > lowest ? (100 * (value - lowest)) / (highest - lowest) : 100,
  );
}
