import { Ban, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/status.tsx';
import { TONE_ICONS } from '../ui/tone.ts';

const LOOKS = {
  passed: { label: 'Passed', tone: 'good', icon: TONE_ICONS.good },
  warning: { label: 'Warning', tone: 'warn', icon: TONE_ICONS.warn },
  failed: { label: 'Failed', tone: 'bad', icon: TONE_ICONS.bad },
  unjudged: { label: 'Not judged', tone: 'neutral', icon: Hourglass },
  unusable: { label: 'Not usable', tone: 'warn', icon: TONE_ICONS.warn },
  accepted: { label: 'Accepted', tone: 'good', icon: TONE_ICONS.good },
  voided: { label: 'Voided', tone: 'neutral', icon: Ban },
} as const;

export const VERDICT_MARKS = [
  { name: 'Passed', verdict: 'passed', shape: 'circle', colour: 'var(--series-0)' },
  { name: 'Warning', verdict: 'warning', shape: 'triangle', colour: 'var(--warn)' },
  { name: 'Failed', verdict: 'failed', shape: 'cross', colour: 'var(--bad)' },
] as const;

export function VerdictBadge({ verdict, cause }: { verdict: keyof typeof LOOKS; cause?: string }): ReactNode {
  const { label, ...look } = LOOKS[verdict];
  return (
    <Badge {...look} title={cause}>
      {label}
    </Badge>
  );
}
