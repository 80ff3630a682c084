import { deviation } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { fitPipeline } from '../../../src-shared/learn/pipeline.ts';
import { coefficientsOf } from '../../../src-shared/learn/quantity/coefficients.ts';
import { seededRandom } from '../../../src-shared/random.ts';
import oracle from '../../oracles/regression.json' with { type: 'json' };
import { expectClose, fitClassifier, labelledRows } from '../../support/steps.ts';

const rows = { ...labelledRows(oracle.x), quantities: Float64Array.from(oracle.y) };
const held = labelledRows(oracle.held);

describe("PLS regression, against R's pls", () => {
  const fit = (settings) =>
    fitPipeline({ steps: [], classifier: { type: 'pls-r', ...settings } }, rows, {
      ...{ random: seededRandom(1), leaveOneOut: true, diagnose: true },
    });

  test('the predictions agree to 1e-9', () => {
    expectClose(fitClassifier({ type: 'pls-r', components: 6 }, rows).score(held), oracle.pls.predicted, 1e-9);
  });

  test('the coefficients on the card agree to 1e-6', () => {
    const { y } = coefficientsOf(fit({ components: 6 }).pipeline, rows.axis, rows.values[0]);
    expectClose(y, oracle.pls.coefficients, 1e-6);
  });

  test('the leave-one-out errors agree to 1e-9, and the least is chosen', () => {
    const { componentErrors, chosen } = fit({ mostComponents: 6 }).diagnostics;
    const { errors } = oracle.pls;
    expectClose(
      componentErrors.map(({ rmse }) => rmse),
      errors,
      1e-9,
    );
    expect(chosen.Components).toBe(1 + errors.indexOf(Math.min(...errors)));
  });
});

test.each(oracle.svr)("support vector regression is within 0.5% of a deviation of LIBSVM's: $settings", (libsvm) => {
  const scores = fitClassifier({ type: 'svr', ...libsvm.settings }, rows).score(held);
  const differences = scores.map(([value], row) => Math.abs(value - libsvm.predicted[row]));
  expect(Math.max(...differences)).toBeLessThan(0.005 * deviation(oracle.y));
});
