import { greatest } from 'd3-array';
import { ChartSpline } from 'lucide-react';
import { type ReactNode, use } from 'react';
import type { CohortSummary } from '../../../src-shared/api/cohorts.ts';
import type { ModelSummary } from '../../../src-shared/api/models.ts';
import { SimulatedData } from '../../charts/simulated-data.ts';
import { XyChart } from '../../charts/xy-chart.tsx';
import { useCalls } from '../../station/queries.ts';
import { formatPercent } from '../../ui/format.ts';
import { EmptyState, Panel } from '../../ui/layout.tsx';
import { PlainTable } from '../../ui/plain-table.tsx';
import { href } from '../../ui/route.ts';
import { Notice } from '../../ui/status.tsx';
import { ModelStateBadge } from '../approval.tsx';
import { RocChart } from '../models/performance-charts.tsx';
import { VerdictBadge } from '../models/verdict.tsx';
import type { Place } from '../place.ts';
import { formatArea, formatShare, percentAxis } from '../wording.ts';

/** There are this many colours. */
const MOST_CHARTED = 8;

const nameOf = ({ version, recipe }: ModelSummary): string => `${version}: ${recipe}`;

export function Comparison({ assay, cohort }: Place & { cohort: CohortSummary }): ReactNode {
  const models = assay.models.filter(({ origin }) => origin?.cohortId === cohort.id);
  const simulated = use(SimulatedData) || cohort.simulated;
  if (models.length === 0) {
    return (
      <Panel title="Models from this cohort">
        <EmptyState icon={ChartSpline} title="None yet">
          Training runs in the background, and the Bench goes on as usual. Each model is scored on patients that it was
          not trained on, and stays a draft until you approve it.
        </EmptyState>
      </Panel>
    );
  }
  return (
    <div className="stack scroll">
      <Panel title="Models from this cohort" subtitle="On held-out patients, with 95% intervals" flush>
        <PlainTable
          label="Comparison"
          rows={models}
          columns={[
            {
              header: 'Model card',
              cell: ({ id, version }) => <a href={href('assays', assay.id, 'models', id)}>Version {version}</a>,
            },
            { header: 'Recipe', cell: ({ recipe }) => recipe },
            {
              header: 'Balanced accuracy',
              cell: ({ figures }) => formatShare(figures.balancedAccuracy, figures.interval),
            },
            { header: 'AUROC', numeric: true, cell: ({ figures }) => formatArea(figures.auroc) },
            {
              header: 'No call',
              numeric: true,
              cell: ({ figures: { callRate } }) => formatPercent(callRate === null ? null : 1 - callRate),
            },
            { header: 'Verdict', cell: (model) => <VerdictBadge model={model} /> },
            { header: 'State', cell: ({ state }) => <ModelStateBadge state={state} /> },
          ]}
        />
      </Panel>
      {models.length > 1 && <SelectionWarning models={models} />}
      <SimulatedData value={simulated}>
        <ComparisonCharts models={models.slice(0, MOST_CHARTED).reverse()} />
      </SimulatedData>
    </div>
  );
}

function SelectionWarning({ models }: { models: ModelSummary[] }): ReactNode {
  const best = greatest(models, ({ figures }) => figures.balancedAccuracy) ?? models[0];
  const close = models.filter((model) => model !== best && model.figures.balancedAccuracy >= best.figures.interval[0]);
  return (
    <Notice tone="warn" title={`The best of ${models.length} scores is partly luck.`}>
      {close.length > 0 && `Within the best one’s interval: ${close.map(({ recipe }) => recipe).join(', ')}. `}
      Unless another recipe is clearly ahead, keep auto. If you do choose by score, test that model on a new cohort
      before you rely on its figures.
    </Notice>
  );
}

function ComparisonCharts({ models }: { models: ModelSummary[] }): ReactNode {
  const cards = useCalls(
    'models.card',
    models.map(({ id }) => ({ id })),
  );
  const [{ positive, classes, version: first }] = models;
  const last = models[models.length - 1].version;
  return (
    <div className="columns">
      <XyChart
        title="Balanced accuracy"
        x={{ label: 'Version', integers: true, domain: [first - 0.5, last + 0.5] }}
        y={percentAxis('Balanced accuracy', [0, 1])}
        references={[{ y: 1 / classes.length, label: 'Chance' }]}
        series={models.map((model) => ({
          name: nameOf(model),
          mark: 'points',
          points: [{ x: model.version, y: model.figures.balancedAccuracy, interval: model.figures.interval }],
        }))}
      />
      <RocChart
        subtitle={`for ${positive}`}
        curves={models.map((model, index) => ({
          name: nameOf(model),
          curve: cards[index]?.report.curves[model.classes.indexOf(positive)] ?? [],
        }))}
      />
    </div>
  );
}
