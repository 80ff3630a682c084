import { z } from 'zod';
import { despike } from '../../quality/despike.ts';
import { bySegment } from './axis.ts';
import { defineFilterStep } from './filter-step.ts';

export const despikeStep = defineFilterStep({
  type: 'despike',
  title: 'Remove cosmic spikes',
  description: 'Bridges the narrow spikes that cosmic rays leave in Raman spectra, as the station does with each scan.',
  settings: z.object({}),
  keepsUnit: true,
  prepare: (axis) => bySegment(axis, (x) => (y) => despike({ x, y }).spectrum.y),
});
