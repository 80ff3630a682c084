import { describe, expect, test } from 'vitest';
import { dissimilaritiesAmong } from '../../../src-shared/learn/dissimilarity/dissimilarity-table.ts';
import { entropyOrdering, topPercentage } from '../../../src-shared/learn/dissimilarity/entropy-ordering.ts';
import { gaussianDerivative } from '../../../src-shared/learn/dissimilarity/gaussian-derivative.ts';
import { MEASURE_NAMES, MEASURES } from '../../../src-shared/learn/dissimilarity/measures.ts';
import { argmax, takeRows } from '../../../src-shared/learn/rows.ts';
import oracle from '../../oracles/steps.json' with { type: 'json' };
import { bandRows, expectClose, fitClassifier, labelledRows } from '../../support/steps.ts';

describe('the measures', () => {
  test.each(MEASURE_NAMES)('%s agrees with SciPy to 1e-8', (measure) => {
    const { among } = dissimilaritiesAmong(
      { measure, sigma: 4 },
      labelledRows(oracle.spectra, { axis: oracle.axes.even }),
    );
    expectClose(among, oracle.measures[measure], measure === 'spectral-angle' ? 1e-6 : 1e-8);
  });

  test('tied values share a rank', () => {
    const { among } = dissimilaritiesAmong(
      { measure: 'spearman', sigma: 1 },
      labelledRows([
        [1, 1, 5],
        [1, 2, 3],
      ]),
    );
    expect(among[0][1]).toBeCloseTo(1 - Math.sqrt(3) / 2, 12);
  });

  test('the derivative of a line is its slope on an uneven axis', () => {
    const axis = Float64Array.from(oracle.axes.uneven);
    const slopes = gaussianDerivative(axis, 4, 3)(axis.map((x) => 3 * x));
    expectClose(slopes.subarray(6, -6), new Array(axis.length - 12).fill(3), 1e-10);
  });

  test('what one fold computed gives the next the same values as a fresh start', () => {
    const rows = bandRows({ patients: 3 });
    const among = (source, indices, measure = 'dshape') =>
      dissimilaritiesAmong({ measure, sigma: 15 }, takeRows(source, indices)).among;
    among(rows, [0, 1, 2, 3, 4]);
    expect(among(rows, [7, 3, 8, 1])).toEqual(among(structuredClone(rows), [7, 3, 8, 1]));
    expect(among(rows, [7, 3], 'shape')).toEqual(among(structuredClone(rows), [7, 3], 'shape'));
  });
});

describe('entropy ordering', () => {
  const ordered = (points) => {
    const { values } = labelledRows(points);
    const { between, similarity } = MEASURES.euclidean;
    return entropyOrdering(between(values, values).map((row) => row.map(similarity)));
  };
  const scalars = ordered([[0], [0.1], [0.2], [1], [1.5], [6]]);

  test("reproduces the authors' example", () => {
    const { order, falls } = ordered([0, 1, 2, 3, 4].map((k) => Array.from({ length: 10 }, (_, i) => 10 * k + i + 1)));
    expect(order).toEqual([0, 1, 2, 3, 4]);
    expectClose(falls, [0.15915272, 0.08551327, 0.70773126, 0], 1e-7);
  });

  test('removes outliers first', () => {
    expect(scalars.order).toEqual([5, 4, 3, 0, 1, 2]);
    expectClose(scalars.falls, [0.020884, 0.147799, 0.050656, 0.716663, 0], 1e-5);
  });

  test('keeps the templates at the largest jumps, and at least two', () => {
    expect(topPercentage(scalars, 1)).toEqual([0, 4]);
    expect(topPercentage(scalars, 75)).toEqual([0, 4, 5]);
    expect(topPercentage(scalars, 100)).toHaveLength(6);
    expect(topPercentage(ordered([[1]]), 50)).toEqual([0]);
  });
});

describe('the classifier', () => {
  const [training, held] = [bandRows(), bandRows({ seed: 2 })];

  describe.each([
    ['ENTR+CLAS', 0],
    ['ENTR+DR+CLAS', 34],
    ['DR+ENTR+CLAS', 72],
  ])('%s', (strategy, prototypes) => {
    test.each(['lda', '1-nn'])(`has ${prototypes} prototypes, and classifies new patients with %s`, (decision) => {
      const { state, score } = fitClassifier({ type: 'dissimilarity', strategy, decision, percent: 50 }, training);
      expect(state.prototypes).toHaveLength(prototypes);
      expect(score(held).map(argmax)).toEqual([...held.labels]);
    });
  });

  test('its curve is on held-out patients: high with a marker, and near chance without', () => {
    const last = (rows) =>
      fitClassifier({ type: 'dissimilarity', decision: '1-nn' }, rows).diagnose().templateCurve.at(-1);
    expect(last(training)).toEqual({ percent: 100, accuracy: 1 });
    expect(last(bandRows({ effect: 0, patients: 40 })).accuracy).toBeLessThan(0.7);
  });
});
