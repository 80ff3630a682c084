import type { ReactNode } from 'react';
import type { CallFigures } from '../../../src-shared/learn/validation/call-zone.ts';
import type { Performance } from '../../../src-shared/learn/validation/performance.ts';
import { predictiveRanges } from '../../../src-shared/learn/validation/predictive-ranges.ts';
import { formatPercent } from '../../ui/format.ts';
import { Figure } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';
import { formatArea, formatInterval, formatRate, formatShare } from '../wording.ts';
import { classesToShow } from './performance-charts.tsx';

interface Calls {
  classes: string[];
  positive: string;
  calls: CallFigures;
}

const FIGURE_NAMES = [
  ['accuracy', 'Accuracy'],
  ['balancedAccuracy', 'Balanced accuracy'],
  ['precision', 'Precision'],
  ['recall', 'Recall'],
  ['specificity', 'Specificity'],
  ['f1', 'F1'],
  ['auroc', 'Area under the ROC curve'],
  ['auprc', 'Area under the precision-recall curve'],
] as const;

export function Headline({ classes, performance, calls }: Calls & { performance: Performance }): ReactNode {
  const { balancedAccuracy, auroc, intervals } = performance;
  const { callRate, errorAmongCalls } = calls;
  return (
    <div className="figures">
      <Figure
        label="Balanced accuracy"
        value={formatPercent(balancedAccuracy)}
        note={`${formatInterval(intervals.balancedAccuracy)}; chance is ${formatPercent(1 / classes.length)}`}
      />
      <Figure
        label="Left without a call"
        value={formatPercent(callRate.value === null ? null : 1 - callRate.value)}
        note={formatInterval(callRate.interval.map((end) => 1 - end).reverse())}
      />
      <Figure
        label="Calls that were wrong"
        value={formatPercent(errorAmongCalls.value)}
        note={formatInterval(errorAmongCalls.interval)}
      />
      <Figure
        label="AUROC"
        value={formatArea(auroc)}
        note={Number.isFinite(auroc) ? intervals.auroc.map(formatArea).join(' to ') : 'It needs two classes'}
      />
    </div>
  );
}

/** `prevalence` is in per cent. */
export function CallTable(props: Calls & { prevalence: number }): ReactNode {
  const { classes, calls, prevalence } = props;
  return (
    <PlainTable
      label="Among calls"
      rows={classesToShow(props)}
      columns={[
        { header: 'Class', cell: (k) => <strong>{classes[k]}</strong> },
        { header: 'Sensitivity', cell: (k) => formatRate(calls.byClass[k].sensitivity) },
        { header: 'Specificity', cell: (k) => formatRate(calls.byClass[k].specificity) },
        {
          header: `Positive predictive value at ${prevalence}%`,
          cell: (k) => formatRate(predictiveRanges(calls.byClass[k], prevalence / 100).positive, 1),
        },
        {
          header: `Negative predictive value at ${prevalence}%`,
          cell: (k) => formatRate(predictiveRanges(calls.byClass[k], prevalence / 100).negative, 1),
        },
      ]}
    />
  );
}

export function FigureTable({ performance }: { performance: Performance }): ReactNode {
  return (
    <PlainTable
      label="Figures of merit"
      rows={FIGURE_NAMES}
      columns={[
        { header: 'Mean over the classes', cell: ([, name]) => name },
        { header: 'Held out', cell: ([figure]) => formatShare(performance[figure], performance.intervals[figure]) },
      ]}
    />
  );
}
