import type { ReactNode } from 'react';
import type { SampleDetail } from '../../src-shared/api/samples.ts';
import { Notice } from '../ui/status.tsx';
import { numbersOf, OrderLine } from './order-line.tsx';
import { OrderQuestions } from './order-questions.tsx';

/** A cancellation, and whatever a person has to say about a sample's orders. */
export function OrderAlerts({ sample: { orders, orderQuestions } }: { sample: SampleDetail }): ReactNode {
  const isReplaced = (assay: string | null): boolean => orders.some((order) => order.standing === 'active' && order.assay === assay);
  const cancelled = orders.filter(({ standing, assay }) => standing === 'cancelled' && !isReplaced(assay));
  return (
    <>
      {cancelled.length > 0 && (
        <Notice tone="warn" title={`Cancelled: ${numbersOf(cancelled)}.`}>
          A result that is released all the same carries no order number.
        </Notice>
      )}
      <OrderQuestions questions={orderQuestions} />
    </>
  );
}

/** Those, beneath the orders that the sample answers. Nothing where it has none. */
export function SampleOrders({ sample }: { sample: SampleDetail }): ReactNode {
  const active = sample.orders.filter(({ standing }) => standing === 'active');
  return (
    <>
      {active.length > 0 && <OrderLine orders={active} />}
      <OrderAlerts sample={sample} />
    </>
  );
}
