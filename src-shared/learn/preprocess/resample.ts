import { range } from 'd3-array';
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { interpolate } from '../../spectrum/resample.ts';
import { defineStep } from '../step.ts';
import { segmentsOf, usualStep } from './axis.ts';

const MOST_POINTS = 20_000;

export const resampleStep = defineStep({
  type: 'resample',
  title: 'Resample',
  description: 'Interpolates onto evenly spaced wavenumbers.',
  settings: z.object({
    step: z
      .union([z.number().min(0.01).max(500), z.literal('auto')])
      .default('auto')
      .meta({ title: 'Step (cm⁻¹)', description: '"auto" is the median step of the spectra.' }),
  }),
  state: z.object({ axis: z.array(z.number()).min(2) }),
  learnsFrom: 'nothing',
  keepsUnit: true,
  fit(settings, { axis }) {
    const step = settings.step === 'auto' ? usualStep(axis) : settings.step;
    const grid = segmentsOf(axis).flatMap(([start, end]) =>
      range(Math.floor((axis[end - 1] - axis[start]) / step + 1e-6) + 1).map((k) => axis[start] + k * step),
    );
    // A hole too narrow to be a cut, but too wide to interpolate across, is left as a hole.
    const reachable = interpolate({ x: axis, y: axis }, grid);
    const points = grid.filter((_, i) => !Number.isNaN(reachable[i]));
    if (points.length >= 3 && points.length <= Math.max(MOST_POINTS, 2 * axis.length)) return { axis: points };
    throw new Refusal(`A resampling step of ${step} gives ${points.length} points; it must give 3 to ${MOST_POINTS}.`);
  },
  apply(state, rows) {
    const axis = new Float64Array(state.axis);
    const values = rows.values.map((y) => interpolate({ x: rows.axis, y }, axis));
    return { axis, values, samples: rows.samples, patients: rows.patients };
  },
});
