import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { Notice } from '../ui/status.tsx';
import { numbersOf, OrderLine } from './order-line.tsx';
import { OrderQuestions } from './order-questions.tsx';

/** The orders that a sample answers, and whatever a person has to say about them. Nothing where it has none. */
export function SampleOrders({ sample: { orders, orderQuestions } }: { sample: SampleDetail }): ReactNode {
  const active = orders.filter(({ standing }) => standing === 'active');
  const isReplaced = (assay: string | null): boolean => active.some((order) => order.assay === assay);
  const cancelled = orders.filter(({ standing, assay }) => standing === 'cancelled' && !isReplaced(assay));
  return (
    <>
      {active.length > 0 && <OrderLine orders={active} />}
      {cancelled.length > 0 && (
        <Notice tone="warn" title={`Cancelled: ${numbersOf(cancelled)}.`}>
          A result that is released all the same carries no order number.
        </Notice>
      )}
      <OrderQuestions questions={orderQuestions} />
    </>
  );
}
