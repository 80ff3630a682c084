import { ListChecks } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import type { Check } from '../../src-shared/quality/evidence.ts';
import { formatNumber } from '../ui/format.ts';
import { EmptyState, Panel } from '../ui/layout.tsx';
import { PlainTable } from '../ui/plain-table.tsx';
import { Notice } from '../ui/status.tsx';
import { STATE_LOOKS, StateBadge } from './replicate-state.tsx';

function CheckValue({ check }: { check: Check | undefined }): ReactNode {
  if (!check) return <span className="muted">–</span>;
  if (check.value === null || check.outcome === 'not-assessed') return <StateBadge state={check.outcome} />;
  return (
    <StateBadge state={check.outcome}>
      {formatNumber(check.value)}
      <span className="visually-hidden"> {check.outcome}</span>
    </StateBadge>
  );
}

/** Every check, with one column a replicate. */
export function CheckTable({ sample }: { sample: SampleDetail }): ReactNode {
  const replicates = sample.evidence?.replicates ?? [];
  const checks = [
    ...new Map(replicates.flatMap((replicate) => replicate.checks).map((check) => [check.id, check])).values(),
  ];
  const failed = new Set(
    replicates.flatMap(({ checks }) => checks.filter(({ outcome }) => outcome === 'failed').map(({ id }) => id)),
  );
  if (checks.length === 0) {
    return (
      <EmptyState icon={ListChecks} title="Nothing has been checked yet">
        A replicate is checked once its scans are in.
      </EmptyState>
    );
  }
  return (
    <>
      {replicates.flatMap(({ number, checks, state }, index) =>
        checks
          .filter(({ outcome }) => outcome === 'failed')
          .map(({ id, cause, remedy }) => (
            <Notice
              key={`${index} ${id}`}
              tone={state === 'superseded' ? 'neutral' : 'warn'}
              title={`Replicate ${number}${state === 'superseded' ? ', since replaced' : ''}:`}
            >
              {cause}. {state !== 'superseded' && `${remedy}.`}
            </Notice>
          )),
      )}
      <Panel title="Checks" flush>
        <PlainTable
          label="Checks"
          rows={checks.toSorted((left, right) => Number(failed.has(right.id)) - Number(failed.has(left.id)))}
          columns={[
            { header: 'Check', cell: ({ name }) => name },
            { header: 'Limit', cell: ({ limit }) => <span className="muted">{limit}</span> },
            ...replicates.map(({ number, state, checks }) => ({
              header: `Replicate ${number}${state === 'passed' ? '' : ` (${STATE_LOOKS[state].label.toLowerCase()})`}`,
              cell: ({ id }: Check) => <CheckValue check={checks.find((check) => check.id === id)} />,
            })),
          ]}
        />
      </Panel>
    </>
  );
}
