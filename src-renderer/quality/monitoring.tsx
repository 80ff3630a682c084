import { ChartLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { BenchGlance } from '../../src-shared/api/bench.ts';
import type { Monitoring as Figures, Period } from '../../src-shared/api/quality.ts';
import { startOfDay } from '../../src-shared/days.ts';
import { LEAST_COMMON_SHIFT } from '../../src-shared/quality/common-shift.ts';
import type { Axis } from '../charts/axis.ts';
import { type Series, XyChart } from '../charts/xy-chart.tsx';
import { useCall } from '../station/queries.ts';
import { Choices } from '../ui/fields.tsx';
import { formatDate, formatDay, formatDuration, formatNumber, formatPercent } from '../ui/format.ts';
import { EmptyState, Figure } from '../ui/layout.tsx';
import { ErrorNotice, Notice } from '../ui/status.tsx';
import { AgreementPanel, RateFigure } from './agreement.tsx';
import { InstrumentWarnings } from './instrument-warnings.tsx';

const SPANS = [
  { value: 30, label: '30 days' },
  { value: 91, label: '13 weeks' },
  { value: 364, label: 'A year' },
];
/** The median of fewer than this says little about drift. */
const FEWEST_FOR_DRIFT = 5;

function Charts({ periods, periodDays, usualDistance }: Figures): ReactNode {
  const last = periods.length - 1;
  const x: Axis = {
    label: periodDays === 1 ? 'Day' : 'Week from',
    integers: true,
    domain: [0, last + 1],
    format: (place) => formatDay(startOfDay(periods[0].start, place * periodDays)),
  };
  const series = (name: string, valueOf: (period: Period) => number | null): Series => ({
    name,
    mark: 'line-points',
    points: periods.flatMap((period, place) => {
      const y = valueOf(period);
      return y === null ? [] : { x: place, y, label: `${formatDate(period.start)}: ${period.samples} samples` };
    }),
  });
  const widestShift = 1.2 * Math.max(1, ...periods.map(({ shift }) => Math.abs(shift ?? 0)));
  return (
    <div className="columns three">
      <XyChart
        title="Rates"
        height={13}
        x={x}
        y={{ label: 'Share', format: (share) => formatPercent(share) }}
        series={[
          series('Positive', ({ positive }) => positive.value),
          series('Indeterminate', ({ indeterminate }) => indeterminate.value),
          series('Invalid', ({ invalid }) => invalid.value),
          series('Unfamiliar', ({ unfamiliar }) => unfamiliar.value),
        ]}
      />
      <XyChart
        title="Drift from the cohort"
        height={13}
        x={x}
        y={{ label: 'Distance', domain: [0, Math.max(1.2, ...periods.map(({ distance }) => distance ?? 0))] }}
        references={[
          { y: 1, label: 'Unfamiliar', tone: 'bad', labelAtLeft: true },
          { y: usualDistance, label: 'Nine in ten lay below', tone: 'warn', labelAtLeft: true },
        ]}
        series={[series('Median distance', ({ distance }) => distance)]}
      />
      <XyChart
        title="Shift from the model’s axis"
        height={13}
        x={x}
        y={{ label: 'Shift', unit: 'cm⁻¹', domain: [-widestShift, widestShift] }}
        references={[
          { y: 0 },
          { y: LEAST_COMMON_SHIFT, label: 'Warns if shared', tone: 'warn', labelAtLeft: true },
          { y: -LEAST_COMMON_SHIFT, tone: 'warn' },
        ]}
        series={[series('Median shift', ({ shift }) => shift)]}
      />
    </div>
  );
}

function Summary({ whole, periods, usualDistance }: Figures): ReactNode {
  const { samples, turnaround } = whole;
  const latest = periods.findLast((period) => period.samples >= FEWEST_FOR_DRIFT && period.distance !== null);
  return (
    <>
      {latest && (latest.distance ?? 0) > usualDistance && (
        <Notice tone="warn" title="The spectra have drifted.">
          From {formatDate(latest.start)}, the typical sample lay further from the training cohort than nine in ten of
          its own spectra. Check the instrument, the background and how specimens are prepared.
        </Notice>
      )}
      <section className="panel figures" aria-label="Figures">
        <Figure label="Samples" value={formatNumber(samples)} note="with a result" />
        <RateFigure label="Positive, of calls" rate={whole.positive} />
        <RateFigure label="Indeterminate, of valid" rate={whole.indeterminate} />
        <RateFigure label="Invalid" rate={whole.invalid} />
        <RateFigure label="Unfamiliar, of valid" rate={whole.unfamiliar} />
        <Figure
          label="First scan to release"
          value={turnaround ? formatDuration(60 * turnaround.medianMinutes) : '–'}
          note={
            turnaround
              ? `nine in ten within ${formatDuration(60 * turnaround.slowestTenthMinutes)}`
              : 'none released yet'
          }
        />
      </section>
    </>
  );
}

export function Monitoring({ bench }: { bench: BenchGlance }): ReactNode {
  const [days, setDays] = useState(SPANS[0].value);
  const { data, error } = useCall('monitoring.get', { benchId: bench.id, days }, { keepPrevious: true });
  return (
    <>
      <div className="row">
        <Choices label="Span" hideLabel look="segments" options={SPANS} value={days} onChange={setDays} />
        <span className="muted small">Patients’ samples of this assay on {bench.instrument}.</span>
      </div>
      <ErrorNotice error={error} />
      <InstrumentWarnings benchId={bench.id} />
      {data?.whole.samples === 0 ? (
        <EmptyState icon={ChartLine} title="No results in this span">
          Rates, turnaround and drift appear once patients’ samples have been screened.
        </EmptyState>
      ) : (
        data && (
          <>
            <Summary {...data} />
            <Charts {...data} />
          </>
        )
      )}
      {data?.agreement && <AgreementPanel {...data.agreement} />}
    </>
  );
}
