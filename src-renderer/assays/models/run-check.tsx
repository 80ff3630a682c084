import type { ReactNode } from 'react';
import type { ModelCard } from '../../../src-shared/api/models.ts';
import type { JobAnswers, ModelCheck } from '../../../src-shared/api/training.ts';
import { attempt, call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { Button } from '../../ui/button.tsx';

export function useLatestAnswer<Kind extends keyof JobAnswers>(
  checks: ModelCard['checks'],
  kind: Kind,
): JobAnswers[Kind] | undefined {
  const job = checks.find((check) => check.kind === kind);
  return useCall('training.answer', job ? { id: job.id } : null).data as JobAnswers[Kind] | undefined;
}

export function RunButton(props: { card: ModelCard; check: ModelCheck; children: ReactNode }): ReactNode {
  const { card, check } = props;
  const { data: queue = [] } = useCall('training.queue', {});
  const isQueued = queue.some((job) => job.modelId === card.id && job.kind === check.kind && job.state === 'queued');
  return (
    <Button
      needs="training.check"
      disabled={isQueued}
      onClick={() => attempt(call('training.check', { modelId: card.id, check }))}
    >
      {props.children}
    </Button>
  );
}
