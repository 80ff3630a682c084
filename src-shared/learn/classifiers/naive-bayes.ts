import { z } from 'zod';
import { columnVariances } from '../preprocess/scale.ts';
import { defineClassifier } from '../step.ts';
import { classMeans, rowsByClass } from './class-statistics.ts';

/** Every variance is raised by this share of the largest, as in scikit-learn, so that none is zero. */
const VARIANCE_FLOOR = 1e-9;

export const naiveBayesClassifier = defineClassifier({
  type: 'naive-bayes',
  title: 'Naive Bayes',
  description: 'Takes each variable to be Gaussian and independent of the others within a class.',
  settings: z.object({}),
  state: z.object({ means: z.array(z.array(z.number())), variances: z.array(z.array(z.number().positive())) }),
  fit(_, rows) {
    const means = classMeans(rows);
    const floor = VARIANCE_FLOOR * columnVariances(rows.values).reduce((a, b) => Math.max(a, b)) || 1;
    const variances = rowsByClass(rows).map((members, k) => {
      const toMaximumLikelihood = 1 - 1 / Math.max(1, members.length);
      return Array.from(columnVariances(members, means[k]), (variance) => variance * toMaximumLikelihood + floor);
    });
    return { means: means.map((mean) => [...mean]), variances };
  },
  score({ means, variances }, { values }) {
    const logVolumes = variances.map((row) => row.reduce((total, variance) => total + Math.log(variance), 0));
    return values.map((y) => {
      const scores = Float64Array.from(means, (mean, k) => {
        let misfit = logVolumes[k];
        for (let i = 0; i < y.length; i++) misfit += (y[i] - mean[i]) ** 2 / variances[k][i];
        return -misfit / 2;
      });
      // Correlated variables count the same evidence many times over. Compressing the log-likelihood ratios keeps each
      // row's order of classes, and stops one wild replicate from outvoting the rest of its sample.
      const best = Math.max(...scores);
      return scores.map((score) => -Math.log1p(best - score));
    });
  },
});
