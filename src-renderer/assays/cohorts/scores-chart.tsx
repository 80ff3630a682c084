import { type ReactNode, useMemo, useState } from 'react';
import type { CallOutput } from '../../../src-shared/api/contract.ts';
import type { Axis } from '../../charts/axis.ts';
import { XyChart } from '../../charts/xy-chart.tsx';
import { Select } from '../../ui/fields.tsx';
import { formatPercent } from '../../ui/format.ts';
import { CHART_REM, type Explored } from './class-charts.tsx';
import { groupLook, labelColour, labelInWords } from './labels.ts';

export type CohortRows = CallOutput<'cohorts.rows'>;

export interface Picking {
  rows: CohortRows;
  pickedRow: number;
  onPick: (row: number) => void;
}

const VIEWS = [
  { value: 'pca', label: 'PCA', subtitle: 'Click a point to see its spectrum' },
  { value: 'heldOut', label: 'PLS', subtitle: 'Each patient placed without their label' },
  { value: 'fitted', label: 'PLS, fitted', subtitle: 'This separates even random labels' },
] as const;

const PLANES = [
  { value: 0, label: '1 and 2', components: [0, 1] },
  { value: 1, label: '1 and 3', components: [0, 2] },
  { value: 2, label: '2 and 3', components: [1, 2] },
];

export function ScoresChart({ cohort, exploration, rows, pickedRow, onPick }: Explored & Picking): ReactNode {
  const { pca, pls } = exploration;
  const [chosen, setChosen] = useState<(typeof VIEWS)[number]['value']>('pca');
  const [plane, setPlane] = useState(0);
  const scoresOf = { pca: pca.scores, heldOut: pls?.heldOut, fitted: pls?.fitted };
  const views = VIEWS.filter(({ value }) => scoresOf[value]);
  const view = views.find(({ value }) => value === chosen) ?? views[0];
  const scores = scoresOf[view.value];
  const [across, up] = PLANES[plane].components;

  const series = useMemo(() => {
    const points = exploration.rows.map((row, index) => ({
      id: row,
      label: `${rows[row].patient}, replicate ${rows[row].replicate}: ${labelInWords(cohort, rows[row].label)}`,
      colour: labelColour(cohort, rows[row].label),
      x: scores?.[index].at(across) ?? 0,
      y: scores?.[index].at(up) ?? 0,
    }));
    return exploration.classes.map((group, k) => ({
      ...groupLook(cohort, group),
      mark: 'points' as const,
      points: points.filter((_, index) => exploration.labels[index] === k),
    }));
  }, [exploration, rows, cohort, scores, across, up]);

  const axis = (component: number): Axis =>
    view.value === 'pca'
      ? { label: `PC ${component + 1}`, unit: formatPercent(pca.explained.at(component) ?? 0) }
      : { label: `PLS ${component + 1}` };
  return (
    <XyChart
      title="Scores"
      subtitle={view.subtitle}
      height={CHART_REM}
      x={axis(across)}
      y={axis(up)}
      series={series}
      pickedId={pickedRow}
      onPick={({ id }) => onPick(Number(id))}
      actions={
        <>
          <Select label="Method" hideLabel options={views} value={view.value} onChange={setChosen} />
          <Select label="Components" hideLabel options={PLANES} value={plane} onChange={setPlane} />
        </>
      }
    />
  );
}
