import { randomLcg } from 'd3-random';
import { z } from 'zod';
import { classSizes } from '../rows.ts';
import { defineClassifier } from '../step.ts';
import { patientsByClass } from '../validation/folds.ts';
import { binVariables, classify, growTree, treeSchema } from './decision-tree.ts';

/** Breiman (2001), except that each tree draws whole patients, within each class, and weights the classes equally. */
export const randomForestClassifier = defineClassifier({
  type: 'random-forest',
  title: 'Random forest',
  description: 'Lets many decision trees vote, each grown on a different draw of patients.',
  settings: z.object({ trees: z.int().min(1).max(2000).default(200).meta({ title: 'Trees' }) }),
  state: z.object({ classCount: z.int().min(2).max(1000), trees: z.array(treeSchema).min(1) }),
  fit({ trees }, rows, context) {
    const { labels, classCount } = rows;
    // Drawing variables takes millions of numbers, for which the Mersenne twister is needlessly slow.
    const random = randomLcg(context.random());
    const data = {
      variables: binVariables(rows.values),
      labels,
      classCount,
      tries: Math.floor(Math.sqrt(rows.axis.length)),
    };
    const sizes = classSizes(rows.labels, rows.classCount);
    const strata = patientsByClass(rows, random);
    const drawWeights = (): Float64Array => {
      const weights = new Float64Array(labels.length);
      for (const patients of strata) {
        for (let drawn = 0; drawn < patients.length; drawn++) {
          for (const row of patients[Math.floor(random() * patients.length)]) weights[row] += 1 / sizes[labels[row]];
        }
      }
      return weights;
    };
    return { classCount, trees: Array.from({ length: trees }, () => growTree(data, drawWeights(), random)) };
  },
  score: ({ classCount, trees }, { values }) =>
    values.map((y) => {
      const votes = new Float64Array(classCount);
      for (const tree of trees) votes[classify(tree, y)] += 1 / trees.length;
      return votes;
    }),
});
