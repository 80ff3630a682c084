import { byAxis, prepareViews, standardised, unchanged, unitLength, type View } from '../auto/views.ts';
import { isFeatureAxis } from '../preprocess/axis.ts';

const points = 512;

/** An amount may lie in the bands' own heights or in their ratios, so half of these keep the overall size. */
const VIEWS: View[] = [
  { title: 'as measured', window: 15, derivative: 0, normalise: unchanged, points },
  { title: 'vector normalised', window: 7, derivative: 0, normalise: unitLength, points },
  { title: 'SNV', window: 7, derivative: 0, normalise: standardised, points },
  { title: 'first derivative', window: 9, derivative: 1, normalise: unchanged, points },
  { title: 'normalised first derivative', window: 15, derivative: 1, normalise: unitLength, points },
  { title: 'normalised second derivative', window: 15, derivative: 2, normalise: unitLength, points },
];

/** A model names its views by their place in this list, so any change to it needs a new model version. */
export const regressionViews = byAxis((axis) =>
  isFeatureAxis(axis)
    ? [{ title: 'features', scalesVariables: true, of: ({ values }) => values }]
    : prepareViews(VIEWS, axis),
);
