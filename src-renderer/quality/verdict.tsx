import { Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ControlRun } from '../../src-shared/api/quality.ts';
import { Badge } from '../ui/status.tsx';
import { TONE_ICONS } from '../ui/tone.ts';

const LOOKS = {
  passed: { label: 'Passed', tone: 'good', icon: TONE_ICONS.good },
  warning: { label: 'Warning', tone: 'warn', icon: TONE_ICONS.warn },
  failed: { label: 'Failed', tone: 'bad', icon: TONE_ICONS.bad },
  unjudged: { label: 'Not judged', tone: 'neutral', icon: Hourglass },
} as const;

export function VerdictBadge({ verdict, cause }: ControlRun): ReactNode {
  const { label, ...look } = LOOKS[verdict];
  return (
    <Badge {...look} title={cause}>
      {label}
    </Badge>
  );
}
