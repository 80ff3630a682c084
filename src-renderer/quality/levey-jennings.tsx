import { ChartLine } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { BASELINE_RUNS } from '../../src-shared/api/counts.ts';
import type { ControlRun } from '../../src-shared/api/quality.ts';
import type { Reference } from '../charts/axis.ts';
import { type Point, type Series, XyChart } from '../charts/xy-chart.tsx';
import { Select } from '../ui/fields.tsx';
import { formatDateTime, formatNumber } from '../ui/format.ts';
import { EmptyState, Panel } from '../ui/layout.tsx';
import { VERDICT_MARKS } from './verdict.tsx';

const LIMITS: Reference[] = [
  { y: 3, label: '+3 SD', tone: 'bad' },
  { y: 2, label: '+2 SD', tone: 'warn' },
  { y: 0, label: 'Mean' },
  { y: -2, label: '−2 SD', tone: 'warn' },
  { y: -3, label: '−3 SD', tone: 'bad' },
];
/** In SD. A run further out is drawn at the edge, so that it does not flatten the rest. */
const EDGE = 4;

/** `runs` are one control's, newest first. */
export function LeveyJennings(props: {
  code: string;
  runs: ControlRun[];
  onPick: (run: ControlRun) => void;
}): ReactNode {
  const { code, onPick } = props;
  const [chosen, setChosen] = useState<string | null>(null);
  const scored = props.runs.filter(({ score, verdict }) => score !== null && verdict !== 'unjudged');
  const charts = [
    ...new Map(
      scored.map(({ chart, lot, modelVersion }) => [chart, `${lot ? `Lot ${lot}` : 'No lot'}, model ${modelVersion}`]),
    ),
  ];
  const shown = charts.find(([chart]) => chart === chosen) ?? charts.at(0);
  if (!shown) {
    return (
      <Panel title={code}>
        <EmptyState icon={ChartLine} title="No run to chart yet">
          Measure the control under the ID {code}, once the assay has an approved model.
        </EmptyState>
      </Panel>
    );
  }
  const runs = scored.filter(({ chart }) => chart === shown[0]).reverse();
  const baseline = runs.at(-1)?.baseline;
  const points = runs.map(({ score, time, cause }, place): Point => {
    const z = baseline && ((score ?? 0) - baseline.mean) / baseline.deviation;
    const y = typeof z === 'number' ? Math.max(-EDGE, Math.min(EDGE, z)) : (score ?? 0);
    return { x: place + 1, y, label: `${formatDateTime(time)}, score ${formatNumber(score)}. ${cause}` };
  });
  const series: Series[] = [
    { name: 'Runs', points: points.length > 1 ? points : [], colour: 'var(--ink-muted)' },
    ...VERDICT_MARKS.map(({ verdict, ...mark }): Series => ({
      ...mark,
      mark: 'points',
      points: points.filter((_, place) => runs[place].verdict === verdict),
    })),
  ];
  const passed = Math.min(BASELINE_RUNS, runs.filter(({ verdict }) => verdict === 'passed').length);
  return (
    <XyChart
      title={code}
      subtitle={
        baseline
          ? `Mean ${formatNumber(baseline.mean)}, SD ${formatNumber(baseline.deviation)}, from its first ${BASELINE_RUNS} good runs`
          : `Judged by its class: ${passed} of the ${BASELINE_RUNS} runs that set its limits`
      }
      actions={
        charts.length > 1 && (
          <Select
            label="Chart"
            hideLabel
            options={charts.map(([value, label]) => ({ value, label }))}
            value={shown[0]}
            onChange={setChosen}
          />
        )
      }
      height={13}
      x={{ label: 'Run', integers: true, domain: [0, Math.max(BASELINE_RUNS, runs.length + 3)] }}
      y={baseline ? { label: 'SD from the mean', domain: [-EDGE, EDGE] } : { label: 'Model score' }}
      references={baseline ? LIMITS : []}
      series={series}
      onPick={({ x }) => onPick(runs[x - 1])}
    />
  );
}
