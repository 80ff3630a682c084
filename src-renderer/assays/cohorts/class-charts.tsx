import { Diff } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { CohortExploration, CohortSummary } from '../../../src-shared/api/cohorts.ts';
import { SpectraChart } from '../../charts/spectra-chart.tsx';
import { Checkbox, Select } from '../../ui/fields.tsx';
import { EmptyState, Panel } from '../../ui/layout.tsx';
import { groupLook } from './labels.ts';

export const CHART_REM = 12;

export interface Explored {
  cohort: CohortSummary;
  exploration: CohortExploration;
}

export function ClassMeansChart(
  props: Explored & { normalise: boolean; onNormalise: (normalise: boolean) => void },
): ReactNode {
  const { cohort, exploration, normalise } = props;
  const { quantity, technique } = cohort;
  const lines = useMemo(
    () =>
      exploration.classes.map((group) => ({
        id: group.label,
        x: exploration.x,
        y: group.mean,
        ...groupLook(cohort, group),
      })),
    [exploration, cohort],
  );
  return (
    <SpectraChart
      title={quantity ? 'Means by value' : 'Class means'}
      height={CHART_REM}
      technique={technique}
      lines={lines}
      yLabel={normalise ? 'Normalised' : undefined}
      actions={<Checkbox label="Normalise the spectra" checked={normalise} onChange={props.onNormalise} />}
    />
  );
}

const MEASURES = [
  { value: 'difference', label: 'Difference' },
  { value: 't', label: 't statistic' },
  { value: 'pValues', label: 'Corrected p' },
] as const;

export function DifferenceChart({ cohort, exploration: { x, differences } }: Explored): ReactNode {
  const [index, setIndex] = useState(0);
  const [measure, setMeasure] = useState<(typeof MEASURES)[number]['value']>('difference');
  const pairs = differences.map(({ label, against }, value) => ({ value, label: `${label} − ${against ?? 'others'}` }));
  const shown = differences.at(index) ?? differences.at(0);
  const name = (pairs.at(index) ?? pairs.at(0))?.label ?? '';
  const lines = useMemo(
    () => (shown ? [{ id: name, name, x, y: shown[measure], colour: 'var(--ink)' }] : []),
    [shown, name, x, measure],
  );
  if (!shown) {
    return (
      <Panel title="Difference">
        <EmptyState icon={Diff} title="Only one class">
          A difference, and a model, need at least two.
        </EmptyState>
      </Panel>
    );
  }
  const verdict = shown.significant.length > 0 ? 'shaded where p < 0.05' : 'nowhere beyond chance';
  return (
    <SpectraChart
      title="Difference"
      subtitle={pairs.length > 1 ? verdict : `${name}, ${verdict}`}
      height={CHART_REM}
      technique={cohort.technique}
      lines={lines}
      yLabel={MEASURES.find(({ value }) => value === measure)?.label}
      bands={shown.significant.map((range) => ({ range, colour: 'var(--accent)' }))}
      references={[{ y: measure === 'pValues' ? 0.05 : 0 }]}
      actions={
        <>
          {pairs.length > 1 && <Select label="Classes" hideLabel options={pairs} value={index} onChange={setIndex} />}
          <Select label="Measure" hideLabel options={MEASURES} value={measure} onChange={setMeasure} />
        </>
      }
    />
  );
}
