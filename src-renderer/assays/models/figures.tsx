import type { ReactNode } from 'react';
import { type CallFigures, predictiveValues } from '../../../src-shared/learn/validation/call-zone.ts';
import type { Performance } from '../../../src-shared/learn/validation/performance.ts';
import { formatPercent } from '../../ui/format.ts';
import { Figure } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';
import { formatInterval, formatRate, formatShare } from '../wording.ts';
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
      <Figure label="AUROC" value={auroc.toFixed(2)} note={intervals.auroc.map((end) => end.toFixed(2)).join(' to ')} />
    </div>
  );
}

/** `prevalence` is in per cent. */
export function CallTable(props: Calls & { prevalence: number }): ReactNode {
  const { prevalence } = props;
  const rows = classesToShow(props).map((k) => ({
    label: props.classes[k],
    ...props.calls.byClass[k],
    ...predictiveValues(props.calls.byClass[k], prevalence / 100),
  }));
  return (
    <PlainTable
      label="Among calls"
      rows={rows}
      columns={[
        { header: 'Class', cell: ({ label }) => <strong>{label}</strong> },
        { header: 'Sensitivity', cell: ({ sensitivity }) => formatRate(sensitivity) },
        { header: 'Specificity', cell: ({ specificity }) => formatRate(specificity) },
        { header: `Positive predictive value at ${prevalence}%`, cell: ({ positive }) => formatPercent(positive, 1) },
        { header: `Negative predictive value at ${prevalence}%`, cell: ({ negative }) => formatPercent(negative, 1) },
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
