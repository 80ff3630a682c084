import type { ReactNode } from 'react';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import { Panel } from '../../ui/layout.tsx';
import { Notice } from '../../ui/status.tsx';
import { AboutModel } from './about-model.tsx';
import { VariablesPanels } from './variables-panels.tsx';
import { Caveats, Findings } from './verdict.tsx';

interface Parts {
  card: ModelCard;
  /** What the figures are of. */
  subject: string;
  headline: ReactNode;
  /** How its answers compare with the reference. */
  agreement: ReactNode;
  children: ReactNode;
}

/** The first page of any model's card. */
export function SummaryFrame({ card, subject, headline, agreement, children }: Parts): ReactNode {
  const { report, verdict, warnings, findings } = card;
  return (
    <>
      <div className="model-verdict">
        <Notice tone={verdict.tone} title={verdict.title}>
          {verdict.text}
        </Notice>
      </div>
      <Panel
        title={`${subject}, on held-out patients`}
        subtitle={`${report.patients} patients, each scored by a model that never saw them, with 95% intervals`}
      >
        {headline}
      </Panel>
      {warnings.length > 0 && (
        <Panel title="Caveats">
          <Caveats card={card} />
        </Panel>
      )}
      <VariablesPanels report={report.variables} />
      {agreement}
      {findings.length > 0 && (
        <Panel title="Tests and further checks">
          <Findings findings={findings} />
        </Panel>
      )}
      {children}
      <AboutModel card={card} />
    </>
  );
}
