import type { ReactNode } from 'react';
import type { ValueAgreement } from '../../src-shared/api/quality.ts';
import { XyChart } from '../charts/xy-chart.tsx';
import { formatCount, formatNumber } from '../ui/format.ts';
import { Figure, Panel } from '../ui/layout.tsx';
import { href } from '../ui/route.ts';
import { RateFigure, trainingRemark } from './agreement.tsx';

export function ValueAgreementPanel({ unit, ...agreement }: ValueAgreement & { unit: string }): ReactNode {
  const { figures, pairs, outsideValidated, withoutValue } = agreement;
  const remarks = [
    trainingRemark(agreement),
    outsideValidated > 0 && `Left out: ${formatCount(outsideValidated, 'sample')} outside the validated range.`,
    withoutValue > 0 && `Left out: ${formatCount(withoutValue, 'sample')} with no value.`,
  ];
  return (
    <>
      <Panel title="Agreement with reference values" subtitle="Every sample that the present model has measured.">
        {figures ? (
          <div className="figures">
            <Figure label="Samples" value={formatNumber(figures.count)} note="with both values" />
            <Figure label="RMSE" value={formatNumber(figures.rmse, 2)} note={unit} />
            <Figure label="Bias" value={formatNumber(figures.bias, 2)} note={unit} />
            <Figure
              label="Limits of agreement"
              value={figures.limits.map((limit) => formatNumber(limit, 2)).join(' to ')}
              note={unit}
            />
            <RateFigure label="Inside their 95% intervals" rate={figures.coverage} />
          </div>
        ) : (
          <p className="muted">
            Fewer than two of them have a reference value. Enter values in <a href={href('assays')}>Assays</a> as they
            come in.
          </p>
        )}
        <p className="muted small">{remarks.filter(Boolean).join(' ')}</p>
      </Panel>
      {figures && (
        <XyChart
          title="Difference from the reference"
          subtitle={pairs.length < figures.count ? `The latest ${formatCount(pairs.length, 'sample')}` : undefined}
          height={15}
          x={{ label: 'Mean of the two', unit }}
          y={{ label: 'Reported less reference', unit }}
          references={[
            { y: figures.bias, label: 'Bias' },
            ...figures.limits.map((y) => ({ y, label: 'Limit of agreement', tone: 'warn' as const })),
          ]}
          series={[
            {
              name: 'Samples',
              mark: 'points',
              points: pairs.map(({ reference, reported }) => ({
                x: (reference + reported) / 2,
                y: reported - reference,
              })),
            },
          ]}
        />
      )}
    </>
  );
}
