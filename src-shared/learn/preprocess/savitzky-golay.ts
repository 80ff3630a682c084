import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { bySegment } from './axis.ts';
import { defineFilterStep, positions, spacingSetting } from './filter-step.ts';
import { savitzkyGolayFilter } from './savitzky-golay-filter.ts';

export const savitzkyGolayStep = defineFilterStep({
  type: 'savitzky-golay',
  title: 'Savitzky-Golay',
  description: 'Smooths, or takes the first or second derivative, by fitting a polynomial around each point.',
  settings: z.object({
    window: z.int().min(3).max(301).default(9).meta({ title: 'Window (an odd number of points)' }),
    order: z.int().min(0).max(6).default(2).meta({ title: 'Polynomial order' }),
    derivative: z.int().min(0).max(2).default(0).meta({ title: 'Derivative' }),
    spacing: spacingSetting,
  }),
  prepare(axis, { window, order, derivative, spacing }) {
    if (window % 2 === 0) throw new Refusal(`The Savitzky-Golay window must be an odd number, not ${window}.`);
    if (order >= window || order < derivative) {
      throw new Refusal(`The Savitzky-Golay order must be from ${derivative} to ${window - 1} here, not ${order}.`);
    }
    return bySegment(axis, (x) => savitzkyGolayFilter(positions(x, spacing), { window, degree: order, derivative }));
  },
});
