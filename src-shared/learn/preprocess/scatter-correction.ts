import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { dot } from '../kernels/dense.ts';
import { columnMeans, type Rows } from '../rows.ts';
import { defineStep } from '../step.ts';
import { filterRows, UnusableSpectrum } from './filter-step.ts';
import { orthonormalPolynomials, removeComponents } from './polynomials.ts';

const state = z.object({ reference: z.array(z.number()), degree: z.int().min(0).max(8) });

/** Fits y = polynomial + slope x reference by least squares, and returns (y - polynomial) / slope. */
function correct({ reference, degree }: z.infer<typeof state>, rows: Rows): Rows {
  const basis = orthonormalPolynomials(rows.axis, degree);
  const bands = Float64Array.from(reference);
  removeComponents(bands, basis);
  const strength = dot(bands, bands);
  if (!(strength > 1e-20 * dot(reference, reference))) {
    throw new Refusal(
      'Scatter correction needs a mean spectrum with bands. Put it before any step that centres the data.',
    );
  }
  const trend = bands.map((band, i) => reference[i] - band);
  // The constant term is folded into the last pass, which for MSC is then the only one that writes.
  const curves = basis.slice(1);
  return filterRows(rows, (y) => {
    let overlap = 0,
      total = 0,
      squares = 0;
    for (let i = 0; i < y.length; i++) {
      overlap += y[i] * bands[i];
      total += y[i];
      squares += y[i] * y[i];
    }
    if (overlap * overlap <= 1e-20 * strength * squares) {
      throw new UnusableSpectrum('has nothing in common with the mean spectrum, so its scatter cannot be corrected');
    }
    const result = y.slice();
    removeComponents(result, curves);
    const mean = total / y.length;
    const factor = strength / overlap;
    for (let i = 0; i < result.length; i++) result[i] = (result[i] - mean) * factor + trend[i];
    return result;
  });
}

export const mscStep = defineStep({
  type: 'msc',
  title: 'Multiplicative scatter correction',
  description: 'Removes the offset and scale by which each spectrum differs from the mean training spectrum.',
  settings: z.object({}),
  state,
  learnsFrom: 'rows',
  fit: (_, rows) => ({ reference: [...columnMeans(rows.values)], degree: 0 }),
  apply: correct,
});

export const emscStep = defineStep({
  type: 'emsc',
  title: 'Extended scatter correction',
  description: 'Removes the curved baseline and scale by which each spectrum differs from the mean training spectrum.',
  settings: z.object({ degree: z.int().min(1).max(8).default(2).meta({ title: 'Baseline degree' }) }),
  state,
  learnsFrom: 'rows',
  fit: ({ degree }, rows) => ({ reference: [...columnMeans(rows.values)], degree }),
  apply: correct,
});
