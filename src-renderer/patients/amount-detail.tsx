import type { ReactNode } from 'react';
import { cautionsAbout, type FlaggedAmount, intervalInWords, rangeInWords } from '../../src-shared/amounts.ts';
import { KeyValues } from '../ui/layout.tsx';

/** What goes beneath a value: how sure it is, and what it was flagged against. */
export function AmountDetail({ amount }: { amount: FlaggedAmount }): ReactNode {
  const interval = intervalInWords(amount);
  return (
    <>
      {interval === null && <p>{cautionsAbout(amount).join(' ')}</p>}
      <KeyValues
        items={[
          ...(interval === null ? [] : [['95% prediction interval', interval] as const]),
          ['Reference range', rangeInWords(amount) ?? 'None is set'],
        ]}
      />
    </>
  );
}
