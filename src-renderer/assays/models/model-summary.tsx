import type { ReactNode } from 'react';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import { describeRule, RULE_NAMES } from '../../../src-shared/learn/validation/call-wording.ts';
import { NumberField } from '../../ui/fields.tsx';
import { Panel } from '../../ui/layout.tsx';
import { Notice } from '../../ui/status.tsx';
import { AboutModel, ConfounderAudit } from './about-model.tsx';
import { CallTable, countsNote, FigureTable, Headline, PredictiveValues } from './figures.tsx';
import { Caveats, Findings } from './verdict.tsx';

/** In per cent. */
const LEAST_PREVALENCE = 0.001;

export function ModelSummaryTab(props: {
  card: ModelCard;
  prevalence: number;
  onPrevalence: (percent: number) => void;
}): ReactNode {
  const { card, prevalence, onPrevalence } = props;
  const { report, verdict, warnings, findings, positive, rule } = card;
  return (
    <>
      <div className="model-verdict">
        <Notice tone={verdict.tone} title={verdict.title}>
          {verdict.text}
        </Notice>
      </div>
      <Panel
        title={`For “${positive}”, on held-out patients`}
        subtitle={`${report.patients} patients, each scored by a model that never saw them, with 95% intervals`}
      >
        <Headline {...report} rule={rule} />
        <p className="muted small">
          {RULE_NAMES[rule]}. {describeRule(report)}
        </p>
      </Panel>
      {warnings.length > 0 && (
        <Panel title="Caveats">
          <Caveats card={card} />
        </Panel>
      )}
      <Panel title="True class against call" subtitle={countsNote(report.repeats)} flush>
        <CallTable {...report} />
      </Panel>
      {findings.length > 0 && (
        <Panel title="Tests and further checks">
          <Findings findings={findings} />
        </Panel>
      )}
      <div className="columns">
        <div className="stack">
          <Panel
            title="What a result is worth"
            actions={
              <div className="row inline-field">
                <NumberField
                  label="Prevalence"
                  unit="%"
                  min={LEAST_PREVALENCE}
                  max={100 - LEAST_PREVALENCE}
                  value={prevalence}
                  onChange={(percent) =>
                    onPrevalence(Math.min(100 - LEAST_PREVALENCE, Math.max(LEAST_PREVALENCE, percent)))
                  }
                />
              </div>
            }
          >
            <PredictiveValues {...report} prevalence={prevalence} />
          </Panel>
          <ConfounderAudit card={card} />
        </div>
        <Panel title="If every sample got its likeliest class" flush>
          <FigureTable performance={report} />
        </Panel>
      </div>
      <AboutModel card={card} />
    </>
  );
}
