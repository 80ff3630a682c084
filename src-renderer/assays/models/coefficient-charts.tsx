import { type ReactNode, useMemo } from 'react';
import type { QuantityCard } from '../../../src-shared/api/models.ts';
import { SpectraChart } from '../../charts/spectra-chart.tsx';
import { XyChart } from '../../charts/xy-chart.tsx';

export function CoefficientCharts({ card: { report, quantity, technique } }: { card: QuantityCard }): ReactNode {
  const { coefficients, componentErrors } = report.diagnostics;
  const lines = useMemo(() => (coefficients ? [{ id: 0, name: 'Coefficient', ...coefficients }] : []), [coefficients]);
  return (
    <>
      <SpectraChart
        title="Coefficients along the spectrum"
        subtitle="How the value rises with the signal at each point. A sound model shows the substance’s own bands"
        {...{ technique, lines }}
        yLabel="Coefficient"
        references={[{ y: 0 }]}
      />
      {componentErrors && (
        <XyChart
          title="Error by components"
          subtitle="From tuning. Not a validation score"
          height={10}
          x={{ label: 'Components', integers: true }}
          y={{ label: 'RMSE', unit: quantity.unit }}
          series={[
            {
              name: 'RMSE',
              mark: 'line-points',
              points: componentErrors.map(({ components, rmse }) => ({ x: components, y: rmse })),
            },
          ]}
        />
      )}
    </>
  );
}
