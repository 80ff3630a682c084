import type { Interval } from '../merit/intervals.ts';
import type { Performance } from './performance.ts';

export interface NamedFigure {
  name: string;
  value: number;
  interval: Interval | undefined;
  isArea?: true;
}

/** What a card shows for the likeliest class, with no thresholds. The areas are those under the curves that it draws. */
export function positiveFigures(performance: Performance & { classes: string[]; positive: string }): NamedFigure[] {
  const { classes, positive, byClass, intervals } = performance;
  const k = classes.indexOf(positive);
  const own = (figure: keyof (typeof byClass)[number], name: string): NamedFigure => ({
    name,
    value: byClass[k][figure],
    interval: intervals.byClass[k][figure],
  });
  return [
    own('recall', 'Sensitivity (recall)'),
    own('specificity', 'Specificity'),
    own('precision', 'Precision'),
    own('f1', 'F1'),
    { ...own('auroc', 'Area under the ROC curve'), isArea: true },
    { ...own('auprc', 'Area under the precision-recall curve'), isArea: true },
    {
      name: 'Balanced accuracy, all classes',
      value: performance.balancedAccuracy,
      interval: intervals.balancedAccuracy,
    },
    { name: 'Accuracy, all classes', value: performance.accuracy, interval: intervals.accuracy },
  ];
}
