import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { Badge, STATUS_DISPLAY, StatusBadge } from '../ui/status.tsx';

export function SampleStatus({ sample }: { sample: SampleSummary }): ReactNode {
  if (sample.held) {
    return (
      <Badge tone="warn" icon={CirclePause} title="A conflict in the Inbox holds this sample.">
        Held
      </Badge>
    );
  }
  if (sample.status !== 'waiting') return <StatusBadge status={sample.status} call={sample.call} />;
  const { label, icon, meaning } = STATUS_DISPLAY.waiting;
  return (
    <Badge icon={icon} title={meaning}>
      {label} {sample.replicatesPassed}/{sample.replicatesWanted}
    </Badge>
  );
}
