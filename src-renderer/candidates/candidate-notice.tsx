import { sum } from 'd3-array';
import type { ReactNode } from 'react';
import type { CandidateComparison } from '../../src-shared/api/candidates.ts';
import { useCall } from '../station/queries.ts';
import { formatCount } from '../ui/format.ts';
import { Notice } from '../ui/status.tsx';

export const countDiffering = ({ counts }: CandidateComparison): number => sum(Object.values(counts));

/** For whoever is about to approve a model. Nothing where it never ran as a candidate. */
export function CandidateNotice({ modelId }: { modelId: number }): ReactNode {
  const { data: comparison } = useCall('candidates.compare', { id: modelId });
  if (!comparison) return null;
  const { compared, counts, unanswered } = comparison;
  const differing = countDiffering(comparison);
  const changed =
    counts.call > 0 ? formatCount(counts.call, 'call') : counts.flag > 0 && formatCount(counts.flag, 'flag');
  return (
    <Notice
      tone={differing > 0 ? 'warn' : 'neutral'}
      title={`As a candidate, it differed from the approved model on ${differing} of ${formatCount(compared, 'sample')}.`}
    >
      {changed && `${changed} would have changed. `}
      {differing > 0 && 'The Candidate tab of its card lists them. '}
      {unanswered > 0 && `It has not answered ${unanswered} more.`}
    </Notice>
  );
}
