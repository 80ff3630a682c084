import type { ReactNode } from 'react';
import type { QuantityFigures } from '../../../src-shared/learn/quantity/figures.ts';
import { figureInWords, formatError, HEADLINE_FIGURES } from '../../../src-shared/learn/quantity/wording.ts';
import type { Quantity } from '../../../src-shared/quantity.ts';
import { fitDomain } from '../../charts/axis.ts';
import { type Point, type Series, XyChart } from '../../charts/xy-chart.tsx';
import { Figure } from '../../ui/layout.tsx';

export interface Measured {
  reference: number;
  predicted: number;
  /** False where the station would have given no value. */
  familiar: boolean;
  label?: string;
}

interface Agreement {
  quantity: Quantity;
  figures: QuantityFigures;
}

export function ValueHeadline({ quantity, figures }: Agreement): ReactNode {
  return (
    <div className="figures headline">
      {HEADLINE_FIGURES.map((figure) => {
        const { name, value, interval } = figureInWords(figure, figures, quantity);
        return <Figure key={figure} label={name} value={value} note={interval} />;
      })}
    </div>
  );
}

export const againstReference = ({ reference, predicted, label }: Measured): Point => ({
  x: reference,
  y: predicted,
  label,
});

const againstMean = ({ reference, predicted, label }: Measured): Point => ({
  x: (reference + predicted) / 2,
  y: predicted - reference,
  label,
});

function seriesOf(samples: Measured[], place: (sample: Measured) => Point): Series[] {
  const [given, declined] = [true, false].map((wanted) => samples.filter(({ familiar }) => familiar === wanted));
  return [
    { name: 'Given a value', mark: 'points', points: given.map(place) },
    { name: 'Declined', mark: 'points', points: declined.map(place) },
  ];
}

export function PredictedChart(props: { quantity: Quantity; series: Series[]; subtitle?: string }): ReactNode {
  const { quantity, series, subtitle } = props;
  const domain = fitDomain(series.flatMap(({ points }) => points.flatMap(({ x, y }) => [x, y])));
  const identity = domain.map((end) => ({ x: end, y: end }));
  return (
    <XyChart
      title="Predicted against reference"
      subtitle={subtitle}
      x={{ label: 'Reference', unit: quantity.unit, domain }}
      y={{ label: 'Predicted', unit: quantity.unit, domain }}
      series={[...series, { name: 'Perfect agreement', colour: 'var(--rule-strong)', dashed: true, points: identity }]}
    />
  );
}

export function AgreementCharts({
  quantity,
  figures,
  samples,
  subtitle,
}: {
  quantity: Quantity;
  figures: Pick<QuantityFigures, 'rmse' | 'bias' | 'limitsOfAgreement'>;
  samples: Measured[];
  subtitle?: string;
}): ReactNode {
  const { rmse, bias, limitsOfAgreement } = figures;
  return (
    <div className="columns">
      <PredictedChart {...{ quantity, subtitle }} series={seriesOf(samples, againstReference)} />
      <XyChart
        title="Bland-Altman"
        subtitle="Bias, and 95% limits of agreement"
        x={{ label: 'Mean of predicted and reference', unit: quantity.unit }}
        y={{ label: 'Predicted − reference', unit: quantity.unit }}
        series={seriesOf(samples, againstMean)}
        references={[
          { y: bias, label: formatError(bias, rmse) },
          ...limitsOfAgreement.map((y) => ({ y, label: formatError(y, rmse), tone: 'info' as const })),
        ]}
      />
    </div>
  );
}
