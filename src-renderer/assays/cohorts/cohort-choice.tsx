import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { Select } from '../../ui/fields.tsx';
import { EmptyState } from '../../ui/layout.tsx';
import type { Place } from '../place.ts';

export function CohortChoice({ cohorts, cohort, chooseCohort, hideLabel }: Place & { hideLabel?: boolean }): ReactNode {
  return (
    <Select
      label="Cohort"
      hideLabel={hideLabel}
      className="control cohort-choice"
      options={cohorts.map(({ id, name }) => ({ value: id, label: name }))}
      value={cohort?.id ?? 0}
      onChange={chooseCohort}
    />
  );
}

export function NeedsCohort({ open, children }: Pick<Place, 'open'> & { children: ReactNode }): ReactNode {
  return (
    <EmptyState
      icon={Table2}
      title="A cohort comes first"
      actions={<Button onClick={() => open('cohorts')}>Go to Cohorts</Button>}
    >
      {children}
    </EmptyState>
  );
}
