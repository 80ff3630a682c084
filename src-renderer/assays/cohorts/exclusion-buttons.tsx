import { type ReactNode, useState } from 'react';
import type { CohortSummary, Exclusion } from '../../../src-shared/api/cohorts.ts';
import { wordsFor } from '../../../src-shared/target-words.ts';
import { attempt, call } from '../../station/client.ts';
import { Button } from '../../ui/button.tsx';
import { ReasonPrompt } from '../../ui/dialog.tsx';
import { capitalised, formatCount } from '../../ui/format.ts';
import { toast } from '../../ui/toasts.tsx';

/** Excludes those of these rows that are in, and restores those that are out. */
export function ExclusionButtons(props: {
  cohort: CohortSummary;
  rows: number[];
  exclusions: Exclusion[];
  onDone?: () => void;
}): ReactNode {
  const { cohort, onDone } = props;
  const { id, quantity } = cohort;
  const unconfirmed = `${capitalised(wordsFor(cohort).reference)} not confirmed`;
  const [asking, setAsking] = useState<number[] | null>(null);
  const excluded = new Set(props.exclusions.map(({ row }) => row));
  const [inside, outside] = [false, true].map((isOut) => props.rows.filter((row) => excluded.has(row) === isOut));
  const count = (rows: number[]): string => formatCount(rows.length, 'spectrum', 'spectra');
  const restore = (rows: number[]): void => attempt(call('cohorts.restore', { id, rows }).then(onDone));

  async function exclude(rows: number[], reason: string): Promise<void> {
    await call('cohorts.exclude', { id, rows, reason });
    toast(`Excluded ${count(rows)}.`, { undo: () => restore(rows) });
    onDone?.();
  }

  return (
    <>
      {inside.length > 0 && (
        <Button needs="cohorts.exclude" size="small" onClick={() => setAsking(inside)}>
          Exclude {props.rows.length > 1 && inside.length}
        </Button>
      )}
      {outside.length > 0 && (
        <Button needs="cohorts.restore" size="small" onClick={() => restore(outside)}>
          Restore {props.rows.length > 1 && outside.length}
        </Button>
      )}
      {asking && (
        <ReasonPrompt
          title={`Exclude ${count(asking)}?`}
          confirmLabel="Exclude"
          suggestions={['Faulty scan', 'Unsuitable specimen', unconfirmed, 'Consent withdrawn']}
          onConfirm={(reason) => exclude(asking, reason)}
          onClose={() => setAsking(null)}
        >
          <p>
            Exclude a spectrum for a fault in the scan or the specimen, never because it{' '}
            {quantity ? 'does not fit its value' : 'sits with the wrong class'}: that flatters the model. The model card
            lists every reason.
          </p>
        </ReasonPrompt>
      )}
    </>
  );
}
