import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PresetId } from '../../src-shared/quality/protocols.ts';
import { attempt, call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';

export function SimulationButton({ protocol }: { protocol: PresetId }): ReactNode {
  const start = useAction(() => call('demo.start', { protocol }));
  return (
    <Button icon={FlaskConical} disabled={start.isPending} onClick={() => attempt(start.mutateAsync())}>
      {start.isPending ? 'Starting…' : 'Try the simulated instrument'}
    </Button>
  );
}
