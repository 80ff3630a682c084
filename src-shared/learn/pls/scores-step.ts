import { z } from 'zod';
import { featureAxis } from '../rows.ts';
import { defineStep } from '../step.ts';
import { fitScoreProjection, MOST_COMPONENTS, project, projectionSchema } from './projection.ts';

export const plsScoresStep = defineStep({
  type: 'pls-scores',
  title: 'PLS scores',
  description: 'Replaces each spectrum by its SIMPLS scores, scaled to unit variance.',
  settings: z.object({ components: z.int().min(1).max(MOST_COMPONENTS).default(10).meta({ title: 'Components' }) }),
  state: projectionSchema,
  learnsFrom: 'labels',
  makesFeatures: true,
  fit: ({ components }, rows) => fitScoreProjection(rows, components),
  apply: (state, rows) => ({ ...rows, axis: featureAxis(state.rotations.length), values: project(state, rows.values) }),
});
