import { z } from 'zod';
import { bySegment } from './axis.ts';
import { defineFilterStep } from './filter-step.ts';

/** The corners of the lower convex hull, by Andrew's monotone chain. */
function lowerHull(x: Float64Array, y: Float64Array): number[] {
  const hull: number[] = [];
  for (let i = 0; i < x.length; i++) {
    while (hull.length >= 2) {
      const a = hull[hull.length - 2];
      const b = hull[hull.length - 1];
      if ((y[b] - y[a]) * (x[i] - x[a]) < (y[i] - y[a]) * (x[b] - x[a])) break;
      hull.pop();
    }
    hull.push(i);
  }
  return hull;
}

export const rubberBandStep = defineFilterStep({
  type: 'rubber-band',
  title: 'Rubber band baseline',
  description: 'Subtracts the line that a rubber band would take if stretched under the spectrum.',
  settings: z.object({}),
  prepare: (axis) =>
    bySegment(axis, (x) => (y) => {
      const result = new Float64Array(y.length);
      const hull = lowerHull(x, y);
      for (let corner = 1; corner < hull.length; corner++) {
        const a = hull[corner - 1];
        const b = hull[corner];
        const slope = (y[b] - y[a]) / (x[b] - x[a]);
        for (let i = a + 1; i < b; i++) result[i] = y[i] - y[a] - slope * (x[i] - x[a]);
      }
      return result;
    }),
});
