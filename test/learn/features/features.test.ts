import { describe, expect, test } from 'vitest';
import { crossProducts } from '../../../src-shared/learn/kernels/dense.ts';
import { orthonormalPolynomials } from '../../../src-shared/learn/preprocess/polynomials.ts';
import { featureAxis, indicesWhere, takeRows } from '../../../src-shared/learn/rows.ts';
import oracle from '../../oracles/steps.json' with { type: 'json' };
import { expectClose, fitStep, labelledRows } from '../../support/steps.ts';

const { features, labels, training } = oracle.table;

describe('Tchebichef polynomials', () => {
  test('match exact rational arithmetic, and stay orthonormal at order 200', () => {
    const t = orthonormalPolynomials(featureAxis(1000), 200);
    expectClose(
      [t[1][0], t[61][0], t[61][250], t[200][0], t[200][499]],
      [-5.471751085353e-2, -5.286682683659e-2, -2.581909993662e-2, 1.029924615956e-9, 3.531828224521e-2],
      1e-11,
    );
    expectClose(
      crossProducts(t),
      t.map((_, i) => t.map((_, j) => Number(i === j))),
      1e-13,
    );
  });

  test('the chosen order is the one past which nothing is left to reconstruct', () => {
    const t = orthonormalPolynomials(featureAxis(300), 70);
    const rows = labelledRows([1, 2, 3].map((k) => t[3].map((value, i) => value + k * t[70][i])));
    expect(fitStep({ type: 'tchebichef' }, rows).state.order).toBe(70);
  });
});

describe('principal components', () => {
  test('agree with scikit-learn to 1e-8', () => {
    const { state, apply } = fitStep({ type: 'pca', components: 3 }, labelledRows(features.slice(0, training)));
    expectClose(apply(labelledRows(features.slice(training))).values, oracle.pca.scores, 1e-8);
    expectClose(state.explained, oracle.pca.explained, 1e-8);
  });

  test('stop at the rank of the data', () => {
    expect(fitStep({ type: 'pca' }, labelledRows(oracle.spectra)).state.loadings).toHaveLength(2);
  });
});

describe('stepwise selection', () => {
  const rows = labelledRows(features, { labels });

  test('chooses what refitting every candidate model does, for three classes', () => {
    expect(oracle.stepwise.threeClasses.removed).not.toEqual([]);
    expect(fitStep({ type: 'stepwise' }, rows).state.columns).toEqual(oracle.stepwise.threeClasses.columns);
  });

  test('and for two', () => {
    const pair = takeRows(
      rows,
      indicesWhere(labels.length, (row) => labels[row] !== 1),
    );
    const { state } = fitStep({ type: 'stepwise' }, { ...pair, labels: pair.labels.map((k) => k / 2), classCount: 2 });
    expect(state.columns).toEqual(oracle.stepwise.twoClasses.columns);
  });

  test('takes one of two copies of a variable, and stops at one that separates perfectly', () => {
    const columnsOf = (extend) =>
      fitStep({ type: 'stepwise' }, labelledRows(features.map(extend), { labels })).state.columns;
    expect(columnsOf((row) => [row[1], row[1], 7])).toEqual([0]);
    expect(columnsOf((row, i) => [...row, labels[i]])).toEqual([12]);
  });
});
