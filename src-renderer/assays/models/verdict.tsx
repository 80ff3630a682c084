import type { ReactNode } from 'react';
import type { Finding, ModelCard, ModelSummary } from '../../../src-shared/api/models.ts';
import { capitalised } from '../../../src-shared/format.ts';
import { Badge } from '../../ui/status.tsx';
import { TONE_ICONS } from '../../ui/tone.ts';

export const OUTCOME_TONES = { passed: 'good', failed: 'bad', inconclusive: 'neutral' } as const;

export function VerdictBadge({ model: { verdict } }: { model: ModelSummary }): ReactNode {
  const { tone, title, text } = verdict;
  return (
    <Badge tone={tone} icon={TONE_ICONS[tone]} title={text}>
      {title}
    </Badge>
  );
}

/** The objections come first. */
export function Caveats({ card }: { card: Pick<ModelCard, 'warnings' | 'objections' | 'openObjections'> }): ReactNode {
  const { warnings, objections, openObjections } = card;
  return (
    <ul className="plain-list caveats" aria-label="Caveats">
      {warnings.map((warning) => {
        const tone = objections.includes(warning) ? 'warn' : 'neutral';
        const Icon = TONE_ICONS[tone];
        return (
          <li key={warning} data-tone={tone}>
            <Icon aria-hidden />
            <span>
              {tone === 'warn' && <strong>{openObjections.includes(warning) ? 'Objection: ' : 'Overridden: '}</strong>}
              {warning}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function Findings({ findings }: { findings: Finding[] }): ReactNode {
  return findings.map(({ title, finding, outcome }, index) => (
    <p key={index}>
      {outcome && (
        <Badge tone={OUTCOME_TONES[outcome]} icon={TONE_ICONS[OUTCOME_TONES[outcome]]}>
          {capitalised(outcome)}
        </Badge>
      )}{' '}
      <strong>{title}:</strong> {finding}
    </p>
  ));
}
