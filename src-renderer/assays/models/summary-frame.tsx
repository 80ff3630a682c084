import type { ReactNode } from 'react';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import { Panel } from '../../ui/layout.tsx';
import { Notice } from '../../ui/status.tsx';
import { AboutModel } from './about-model.tsx';
import { VariablesPanels } from './variables-panels.tsx';
import { Caveats, Findings } from './verdict.tsx';
import { TransferPanel } from '../transfer/transfer-panel.tsx';
import { describeBasis } from '../../../src-shared/learn/transfer/wording.ts';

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
  const { report, verdict, warnings, findings, transfer } = card;
  const basis = describeBasis(report, transfer);
  return (
    <>
      <div className="model-verdict">
        <Notice tone={verdict.tone} title={verdict.title}>
          {verdict.text}
        </Notice>
      </div>
      <Panel title={`${subject}, ${basis.title}`} subtitle={basis.text}>
        {headline}
      </Panel>
      {transfer && <TransferPanel transfer={transfer} quantity={card.quantity} />}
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
