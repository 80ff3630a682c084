import { type ReactNode, use, useState } from 'react';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import { SimulatedData } from '../../charts/simulated-data.ts';
import { ReportButton } from '../../records/report-button.tsx';
import { call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog, ReasonPrompt } from '../../ui/dialog.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { formatPercent } from '../../ui/format.ts';
import { Panel, Tabs } from '../../ui/layout.tsx';
import { ErrorNotice, Notice, SimulatedBadge } from '../../ui/status.tsx';
import { Findings, ModelStateBadge } from '../approval.tsx';
import { NextStepButton } from '../model-actions.tsx';
import type { Place } from '../place.ts';
import { TargetFields } from '../training/target-fields.tsx';
import { AboutModel, ConfounderAudit } from './about-model.tsx';
import { CallTable, FigureTable, Headline } from './figures.tsx';
import { ModelChecks } from './model-checks.tsx';
import { ModelTests } from './model-tests.tsx';
import { PerformanceCharts } from './performance-charts.tsx';
import { TuningCharts } from './tuning-charts.tsx';

/** In per cent. */
const LEAST_PREVALENCE = 0.001;

export function ModelCardView({ id, place }: { id: number; place: Place }): ReactNode {
  const { data: card, error } = useCall('models.card', { id });
  const [retiring, setRetiring] = useState(false);
  const [prevalence, setPrevalence] = useState(5);
  const isDemo = use(SimulatedData);
  if (!card) return <ErrorNotice error={error} />;

  const { version, state, recipe, simulated, report } = card;
  const tabs = [
    { id: 'card', label: 'Summary', content: <Summary {...{ card, prevalence }} onPrevalence={setPrevalence} /> },
    {
      id: 'plots',
      label: 'Plots',
      content: (
        <div className="columns">
          <PerformanceCharts {...card} performance={report} />
          <TuningCharts card={card} />
        </div>
      ),
    },
    { id: 'checks', label: 'Further checks', content: <ModelChecks card={card} /> },
    { id: 'tests', label: 'Test on a new cohort', content: <ModelTests {...{ card, place, prevalence }} /> },
  ];
  return (
    <SimulatedData value={isDemo || simulated}>
      <div className="stack">
        <div className="row">
          <h2 className="model-title truncate">
            Version {version}: {recipe}
          </h2>
          <ModelStateBadge state={state} />
          {simulated && <SimulatedBadge />}
          <div className="row push">
            <ReportButton request={{ kind: 'model-card', modelId: id, prevalence: prevalence / 100 }}>
              Save the model card
            </ReportButton>
            {state !== 'retired' && <Button onClick={() => setRetiring(true)}>Retire</Button>}
            <NextStepButton model={card} primary />
          </div>
        </div>
        <Tabs label="About this model" tabs={tabs} fill />
      </div>
      {retiring && (
        <ReasonPrompt
          title={`Retire version ${version}?`}
          confirmLabel="Retire"
          danger
          suggestions={state === 'draft' ? ['Not chosen'] : []}
          onConfirm={(reason) => call('models.retire', { id, reason })}
          onClose={() => setRetiring(false)}
        >
          <p>
            {state === 'approved' && 'New samples will get no call until another model is approved. '}A retired model is
            kept with its results, and cannot be approved again.
          </p>
        </ReasonPrompt>
      )}
    </SimulatedData>
  );
}

function Summary(props: { card: ModelCard; prevalence: number; onPrevalence: (percent: number) => void }): ReactNode {
  const { card, prevalence } = props;
  const { report, objections, warnings, unverified, state } = card;
  const { targets } = report.calls;
  const [retargeting, setRetargeting] = useState(false);
  return (
    <>
      <Panel
        title="On held-out patients"
        subtitle={`${report.patients} patients in ${report.folds} folds, with 95% intervals`}
      >
        <Headline {...card} performance={report} calls={report.calls} />
        <p className="muted small">
          Each patient was scored by a model that had never seen them. Balanced accuracy is the share of each class that
          was recognised, averaged over the classes. AUROC runs from 0.5 for a guess to 1 for perfect separation.
        </p>
      </Panel>
      {state === 'draft' && objections.length === 0 && (
        <Notice tone="good" title="It can be approved without an override.">
          It is clearly better than chance, and its targets are within reach.{' '}
          {report.confounders.length > 0 ? 'No confounder was flagged.' : 'It could not be checked for confounders.'}
        </Notice>
      )}
      {warnings.map((warning) => (
        <Notice key={warning} tone={objections.includes(warning) ? 'warn' : 'info'}>
          {warning}
        </Notice>
      ))}
      <Findings card={card} />
      {unverified.map(({ instrument, cause }) => (
        <Notice key={instrument} tone="warn" title={`No call on ${instrument} until it is verified there.`}>
          {cause}
        </Notice>
      ))}
      <Panel
        title="Among calls"
        subtitle={`Targets: ${formatPercent(targets.sensitivity, 1)} sensitivity, ${formatPercent(targets.specificity, 1)} specificity`}
        flush
        actions={
          <div className="row inline-field">
            {state === 'draft' && (
              <Button size="small" onClick={() => setRetargeting(true)}>
                Change the targets
              </Button>
            )}
            <NumberField
              label="Prevalence"
              unit="%"
              min={LEAST_PREVALENCE}
              max={100 - LEAST_PREVALENCE}
              value={prevalence}
              onChange={(percent) =>
                props.onPrevalence(Math.min(100 - LEAST_PREVALENCE, Math.max(LEAST_PREVALENCE, percent)))
              }
            />
          </div>
        }
      >
        <CallTable {...card} calls={report.calls} prevalence={prevalence} />
      </Panel>
      <div className="columns">
        <ConfounderAudit card={card} />
        <Panel title="If every sample had to be called" flush>
          <FigureTable performance={report} />
        </Panel>
      </div>
      <AboutModel card={card} />
      {retargeting && <TargetsDialog card={card} onClose={() => setRetargeting(false)} />}
    </>
  );
}

function TargetsDialog({ card, onClose }: { card: ModelCard; onClose: () => void }): ReactNode {
  const [targets, setTargets] = useState(card.report.calls.targets);
  const run = (): Promise<void> => call('models.setTargets', { id: card.id, targets });
  return (
    <Dialog title="Change the targets" onClose={onClose} action={{ label: 'Apply', run }}>
      <p>Set them by what the clinic needs, not by what this model happens to reach. Nothing is retrained.</p>
      <TargetFields value={targets} onChange={setTargets} />
    </Dialog>
  );
}
