import { z } from 'zod';
import { groupMeans, groupRows } from '../rows.ts';
import { defineStep } from '../step.ts';

export const averageReplicatesStep = defineStep({
  type: 'average-replicates',
  title: 'Average replicates',
  description: "Replaces each sample's spectra with their mean.",
  settings: z.object({}),
  state: z.object({}),
  learnsFrom: 'nothing',
  keepsUnit: true,
  combinesReplicates: true,
  fit: () => ({}),
  apply(_, { axis, values, samples, patients }) {
    const groups = groupRows(samples);
    return {
      axis,
      values: groupMeans(values, groups),
      samples: Int32Array.from(groups, ([first]) => samples[first]),
      patients: Int32Array.from(groups, ([first]) => patients[first]),
    };
  },
});
