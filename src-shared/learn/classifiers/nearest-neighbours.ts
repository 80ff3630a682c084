import { z } from 'zod';
import { squaredDistances } from '../kernels/dense.ts';
import { classSizes, indicesWhere, toPlain } from '../rows.ts';
import { defineClassifier } from '../step.ts';

export const nearestNeighboursClassifier = defineClassifier({
  type: 'knn',
  title: 'k nearest neighbours',
  description: 'Lets the nearest training spectra vote. A vote counts for more the rarer its class.',
  settings: z.object({ neighbours: z.int().min(1).max(100).default(5).meta({ title: 'Neighbours (k)' }) }),
  state: z.object({
    neighbours: z.int().positive(),
    values: z.array(z.array(z.number())).min(1),
    labels: z.array(z.int().nonnegative()),
    sizes: z.array(z.number().nonnegative()),
  }),
  fit: ({ neighbours }, rows) => ({
    neighbours: Math.min(neighbours, rows.values.length),
    values: toPlain(rows.values),
    labels: [...rows.labels],
    sizes: classSizes(rows.labels, rows.classCount),
  }),
  score: ({ neighbours, values, labels, sizes }, rows) =>
    squaredDistances(rows.values, values).map((distances) => {
      const furthest = distances.toSorted()[neighbours - 1];
      const order = indicesWhere(labels.length, (row) => distances[row] <= furthest).sort(
        (a, b) => distances[a] - distances[b],
      );
      const votes = new Float64Array(sizes.length);
      for (const row of order.slice(0, neighbours)) votes[labels[row]] += 1 / sizes[labels[row]];
      const total = votes.reduce((a, b) => a + b);
      return votes.map((vote) => vote / total);
    }),
});
