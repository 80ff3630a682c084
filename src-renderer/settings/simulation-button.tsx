import { FlaskConical } from 'lucide-react';
import type { ReactNode } from 'react';
import { attempt, call } from '../station/client.ts';
import { useAction } from '../station/queries.ts';
import { Button } from '../ui/button.tsx';

export function SimulationButton(): ReactNode {
  const start = useAction(() => call('demo.start', {}));
  return (
    <Button icon={FlaskConical} disabled={start.isPending} onClick={() => attempt(start.mutateAsync())}>
      {start.isPending ? 'Starting…' : 'Try the simulated instrument'}
    </Button>
  );
}
