import { sum } from 'd3-array';
import type { ReactNode } from 'react';
import type { CallRule } from '../../../src-shared/learn/validation/call-rule.ts';
import { FIGURE_MEANINGS } from '../../../src-shared/learn/validation/call-wording.ts';
import type { CallFigures, Rate } from '../../../src-shared/learn/validation/call-zone.ts';
import type { Performance } from '../../../src-shared/learn/validation/performance.ts';
import { positiveFigures } from '../../../src-shared/learn/validation/positive-figures.ts';
import { predictiveRanges } from '../../../src-shared/learn/validation/predictive-ranges.ts';
import { formatPercent } from '../../ui/format.ts';
import { Figure } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';
import { formatArea, formatInterval } from '../wording.ts';

interface Calls {
  classes: string[];
  positive: string;
  calls: CallFigures;
}

function Estimate({ label, rate, decimals }: { label: string; rate: Rate; decimals?: number }): ReactNode {
  const note = rate.value === null ? 'No case to count' : formatInterval(rate.interval, decimals);
  return <Figure label={label} value={formatPercent(rate.value, decimals)} note={note} />;
}

export function Headline({ classes, positive, calls, rule }: Calls & { rule: CallRule }): ReactNode {
  const { sensitivity, specificity } = calls.byClass[classes.indexOf(positive)];
  const meanings = FIGURE_MEANINGS[rule];
  return (
    <div className="figures headline">
      <Estimate label={`Sensitivity (${meanings.sensitivity})`} rate={sensitivity} />
      <Estimate label={`Specificity (${meanings.specificity})`} rate={specificity} />
      <Estimate label="Samples given a call" rate={calls.callRate} />
      <Estimate label="Calls that were wrong" rate={calls.errorAmongCalls} />
    </div>
  );
}

/** `prevalence` is in per cent. */
export function PredictiveValues({ classes, positive, calls, prevalence }: Calls & { prevalence: number }): ReactNode {
  const worth = predictiveRanges(calls.byClass[classes.indexOf(positive)], prevalence / 100);
  return (
    <div className="figures">
      <Estimate label={`Positive predictive value at ${prevalence}%`} rate={worth.positive} decimals={1} />
      <Estimate label={`Negative predictive value at ${prevalence}%`} rate={worth.negative} decimals={1} />
    </div>
  );
}

export function CallTable({ classes, calls: { table } }: Pick<Calls, 'classes' | 'calls'>): ReactNode {
  const decimals = table.flatMap(({ called, indeterminate }) => [...called, indeterminate]).every(Number.isInteger)
    ? 0
    : 1;
  const cell = (k: number, count: number, kind?: 'right' | 'wrong'): ReactNode => {
    const { called, indeterminate, unfamiliar } = table[k];
    return (
      <span className="call-count" data-kind={count > 0 ? kind : undefined}>
        {count.toFixed(decimals)} <small>{formatPercent(count / (sum(called) + indeterminate + unfamiliar))}</small>
      </span>
    );
  };
  return (
    <div className="call-table">
      <PlainTable
        label="True class against call"
        rows={[...table.keys()]}
        columns={[
          { header: 'True class', cell: (k) => <strong>{classes[k]}</strong> },
          ...classes.map((label, given) => ({
            header: `Called ${label}`,
            numeric: true,
            cell: (k: number) => cell(k, table[k].called[given], k === given ? 'right' : 'wrong'),
          })),
          { header: 'Indeterminate', numeric: true, cell: (k) => cell(k, table[k].indeterminate) },
          { header: 'Unfamiliar', numeric: true, cell: (k) => cell(k, table[k].unfamiliar) },
        ]}
      />
    </div>
  );
}

export const countsNote = (repeats: number): string =>
  repeats > 1 ? `Samples, averaged over ${repeats} repeats` : 'Samples';

export function FigureTable({ performance }: { performance: Performance & Omit<Calls, 'calls'> }): ReactNode {
  return (
    <PlainTable
      label="Figures of merit"
      rows={positiveFigures(performance)}
      columns={[
        { header: `For “${performance.positive}”`, cell: ({ name }) => name },
        {
          header: 'Held out',
          cell: ({ value, interval, isArea }) => {
            const format = (share: number): string => (isArea ? formatArea(share) : formatPercent(share));
            return `${format(value)}${interval ? ` (${interval.map(format).join(' to ')})` : ''}`;
          },
        },
      ]}
    />
  );
}
