import { CirclePause, Gauge, FlaskConical } from 'lucide-react';
import { type ReactNode, use } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import { SimulatedData } from '../charts/simulated-data.ts';
import { Badge, STATUS_DISPLAY, StatusBadge } from '../ui/status.tsx';

/** An ID in a list, marked where it is a simulated sample among real ones. */
export function ListedId({ simulated, children }: { simulated: boolean; children: ReactNode }): ReactNode {
  const allSimulated = use(SimulatedData);
  return (
    <span className="row">
      <span className="truncate">{children}</span>
      {simulated && !allSimulated && <FlaskConical role="img" aria-label="Simulated" color="var(--simulated)" />}
    </span>
  );
}

export function SampleStatus({ sample }: { sample: SampleSummary }): ReactNode {
  if (sample.held) {
    return (
      <Badge tone="warn" icon={CirclePause} title="A conflict in the Inbox holds this sample.">
        Held
      </Badge>
    );
  }
  if (sample.isControl && sample.status !== 'waiting') return <Badge icon={Gauge}>Control</Badge>;
  if (sample.status !== 'waiting')
    return <StatusBadge status={sample.status} call={sample.call} positive={sample.calledPositive} />;
  const { label, icon, meaning } = STATUS_DISPLAY.waiting;
  return (
    <Badge icon={icon} title={meaning}>
      {label} {sample.replicatesPassed}/{sample.replicatesWanted}
    </Badge>
  );
}

/** Where a sample is looked at. A control is no patient. */
export function routeOfSample({ isControl, patientId, id }: SampleSummary): (string | number)[] {
  return isControl ? ['quality', 'controls', id] : ['patients', patientId, id];
}
