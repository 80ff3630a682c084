import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JobProgress } from '../../../src-shared/api/training.ts';
import { attempt, call } from '../../station/client.ts';
import { useCall } from '../../station/queries.ts';
import { Button } from '../../ui/button.tsx';
import { formatDuration } from '../../ui/format.ts';
import { Notice, Progress } from '../../ui/status.tsx';

function describe({ stage, secondsLeft }: JobProgress): string {
  return secondsLeft === null ? stage : `${stage}, about ${formatDuration(Math.max(1, secondsLeft))} left`;
}

/** Under every tab, for as long as anything is running, waiting or has failed. */
export function JobQueue(): ReactNode {
  const { data: jobs = [] } = useCall('training.queue', {});
  if (jobs.length === 0) return null;
  return (
    <section className="job-queue scroll" aria-label="Work in the background">
      {jobs.map(({ id, title, failure, progress }) => {
        const verb = failure ? 'Dismiss' : 'Cancel';
        const button = (
          <Button
            needs="training.dismiss"
            size="small"
            icon={X}
            aria-label={`${verb}: ${title}`}
            onClick={() => attempt(call('training.dismiss', { id }))}
          >
            {verb}
          </Button>
        );
        return failure ? (
          <Notice key={id} tone="bad" title={`${title} failed.`} actions={button}>
            {failure}
          </Notice>
        ) : (
          <div key={id} className="row">
            <div className="fill">
              {progress ? (
                <Progress label={title} fraction={progress.fraction || undefined} note={describe(progress)} />
              ) : (
                <span className="muted">Waiting: {title}</span>
              )}
            </div>
            {button}
          </div>
        );
      })}
    </section>
  );
}
