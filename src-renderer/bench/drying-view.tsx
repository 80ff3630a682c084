import { type ReactNode, useMemo } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { WATER_BANDS } from '../../src-shared/quality/band-assignments.ts';
import type { ReplicateEvidence } from '../../src-shared/quality/evidence.ts';
import { fitDomain } from '../charts/axes.tsx';
import { SpectraChart } from '../charts/spectra-chart.tsx';
import { type Point, XyChart } from '../charts/xy-chart.tsx';
import { useScanLines } from '../patients/scan-lines.ts';
import { formatCount } from '../ui/format.ts';

const WET = 'var(--water)';
const DRY = 'var(--series-1)';
const NEWEST = 'var(--ink)';
const BANDS = WATER_BANDS.map((range) => ({ range, label: 'Water', colour: WET }));
const LEGEND = [
  { name: 'Wet', colour: WET },
  { name: 'Drier', colour: DRY },
  { name: 'Newest scan', colour: NEWEST },
];
/** So that the first scans of a series do not fill the axis, as if it were over. */
const SHORTEST_AXIS_MINUTES = 4;

export function DryingView({ sample, replicate }: { sample: SampleDetail; replicate: ReplicateEvidence }): ReactNode {
  const { number, scans, inferred } = replicate;
  const styles = useMemo(() => {
    const indices = scans.map(({ waterIndex }) => waterIndex ?? 0);
    const wettest = Math.max(...indices) || 1;
    return scans.map(({ id, drying }, index) => {
      const wetness = Math.round((100 * Math.max(0, indices[index])) / wettest);
      const newest = index === scans.length - 1;
      return {
        id,
        name: `Scan ${index + 1}${drying ? `, ${drying}` : ''}`,
        colour: newest ? NEWEST : `color-mix(in oklch, ${WET} ${wetness}%, ${DRY})`,
        width: newest ? 1.75 : 1,
      };
    });
  }, [scans]);
  const lines = useScanLines(sample, styles);
  const subtitle = `${formatCount(scans.length, 'scan')}${inferred ? '. A new drop was seen, so this counts as the next replicate' : ''}`;
  return (
    <div className="bench-charts fill">
      <SpectraChart
        title={`Replicate ${number}, wet to dry`}
        subtitle={subtitle}
        height="fill"
        technique="ftir"
        lines={lines}
        bands={BANDS}
        legend={LEGEND}
      />
      <WaterCurve replicate={replicate} />
    </div>
  );
}

function WaterCurve({ replicate: { scans, forecast, state } }: { replicate: ReplicateEvidence }): ReactNode {
  const start = scans[0]?.time ?? 0;
  // The scans of one file may all carry one time, and are then shown by number.
  const timed = scans.every(({ time }, index) => index === 0 || time > scans[index - 1].time);
  const minutes = (time: number): number => (time - start) / 60_000;
  const measured = scans.flatMap(({ time, waterIndex, drying }, index): Point[] =>
    waterIndex === null
      ? []
      : [{ x: timed ? minutes(time) : index + 1, y: waterIndex, label: `Scan ${index + 1}, ${drying}` }],
  );
  const expected =
    timed && forecast && state === 'measuring'
      ? forecast.curve.map(({ time, waterIndex }) => ({ x: minutes(time), y: waterIndex }))
      : [];
  const points = [...measured, ...expected];
  const drying = scans.at(-1)?.drying;
  return (
    <XyChart
      title="Water in the drop"
      subtitle={drying ? `Now ${drying}` : undefined}
      height="fill"
      x={
        timed
          ? {
              label: 'Time since the first scan',
              unit: 'min',
              domain: fitDomain([0, ...(scans.length < 2 ? [SHORTEST_AXIS_MINUTES] : []), ...points.map(({ x }) => x)]),
            }
          : { label: 'Scan', integers: true }
      }
      y={{ label: 'Water index', domain: fitDomain([0, forecast?.threshold, ...points.map(({ y }) => y * 1.05)]) }}
      series={[
        { name: 'Measured', points: measured, mark: 'line-points', colour: WET },
        { name: 'Expected', points: expected, dashed: true, colour: 'var(--ink-muted)' },
      ]}
      references={
        forecast ? [{ y: forecast.threshold, label: 'Dry, once steady', labelAtLeft: true, tone: 'good' }] : []
      }
    />
  );
}
