import { ChartSpline } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Explanation, SampleDetail } from '../../src-shared/api/samples.ts';
import { seriesColour } from '../charts/colours.ts';
import { SpectraChart } from '../charts/spectra-chart.tsx';
import { useCall } from '../station/queries.ts';
import { Choices } from '../ui/fields.tsx';
import { EmptyState, Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { ErrorNotice } from '../ui/status.tsx';
import { useReplicateLines } from './scan-lines.ts';

/** The explanation is undefined while it is on its way, and null where no model gave probabilities. */
function useExplanation(sample: SampleDetail): { explanation: Explanation | null | undefined; error: Error | null } {
  const result = Object.keys(sample.probabilities).length > 0 ? sample.results.at(0) : undefined;
  const { data, error } = useCall('results.explain', result ? { id: result.id } : null);
  return { explanation: result ? data : null, error };
}

const VIEWS = [
  { value: 'means', label: 'With class means' },
  { value: 'measured', label: 'As measured' },
] as const;

export function SampleSpectra({ sample }: { sample: SampleDetail }): ReactNode {
  const [view, setView] = useState<(typeof VIEWS)[number]['value']>('means');
  const { explanation, error } = useExplanation(sample);
  const measured = useReplicateLines(sample);
  const compared = useMemo(() => {
    if (!explanation) return null;
    const { x, replicates, classMeans } = explanation;
    return [
      ...classMeans.map(({ label, y }, index) => ({
        id: `mean ${index}`,
        name: `Mean of ${label}`,
        x,
        y,
        colour: seriesColour(index),
        width: 2,
      })),
      ...replicates.map((y, index) => ({
        id: index,
        name: 'This sample’s replicates',
        x,
        y,
        colour: 'var(--ink)',
        opacity: 0.75,
      })),
    ];
  }, [explanation]);
  const withMeans = view === 'means' && !error && explanation !== null;
  return (
    <SpectraChart
      title="Replicates"
      subtitle="Drag to zoom"
      height="fill"
      technique={sample.protocol.technique}
      lines={withMeans ? (compared ?? []) : measured}
      yLabel={withMeans ? 'Scaled intensity' : undefined}
      actions={
        compared && <Choices label="Show" hideLabel look="segments" options={VIEWS} value={view} onChange={setView} />
      }
    />
  );
}

const BAND_HALF_WIDTH = 6;

export function ResultBands({ sample }: { sample: SampleDetail }): ReactNode {
  const { explanation, error } = useExplanation(sample);
  const lines = useMemo(
    () =>
      explanation
        ? [
            {
              id: 0,
              name: 'Contribution',
              x: explanation.regions.x,
              y: explanation.regions.contribution,
              colour: 'var(--ink)',
              width: 1.25,
            },
          ]
        : [],
    [explanation],
  );
  if (explanation === undefined) return <ErrorNotice error={error} />;
  if (explanation === null) {
    return (
      <EmptyState icon={ChartSpline} title="No model has weighed this sample">
        The bands are shown for a sample that is called or indeterminate. See Checks for the rest.
      </EmptyState>
    );
  }
  const { bands, towards } = explanation;
  return (
    <div className="result-bands fill">
      <SpectraChart
        title="What moved this result"
        subtitle={`Above the line speaks for ${towards}`}
        height="fill"
        technique={sample.protocol.technique}
        lines={lines}
        yLabel="Contribution to the score"
        references={[{ y: 0 }]}
        bands={bands.map(({ wavenumber, contribution }) => ({
          range: [wavenumber - BAND_HALF_WIDTH, wavenumber + BAND_HALF_WIDTH],
          colour: seriesColour(contribution > 0 ? 1 : 0),
        }))}
      />
      <Panel title="Strongest bands" subtitle="Usual assignments, not findings" flush fill>
        <div className="scroll fill" tabIndex={0}>
          <PlainTable
            label="Strongest bands"
            rows={bands}
            columns={[
              { header: 'cm⁻¹', numeric: true, cell: ({ wavenumber }) => Math.round(wavenumber) },
              { header: towards, cell: ({ contribution }) => (contribution > 0 ? 'For' : 'Against') },
              {
                header: 'Usual assignment',
                cell: ({ assignment }) => assignment ?? <span className="muted">None known</span>,
              },
            ]}
          />
        </div>
      </Panel>
    </div>
  );
}
