import { groups } from 'd3-array';
import type { ReactNode } from 'react';
import type { OrderView } from '../../src-shared/api/orders.ts';
import { orderInWords } from '../../src-shared/order-words.ts';
import './orders.css';

/** Such as "Order 1001 (Glucose), 1002 (Protein)". */
export function numbersOf(orders: OrderView[]): string {
  const each = groups(orders, ({ facts }) => facts.number).map(([number, same]) => {
    const assays = same.flatMap(({ assay }) => assay ?? []).join(', ');
    return [number || 'with no number', assays && `(${assays})`].filter(Boolean).join(' ');
  });
  return `${each.length > 1 ? 'Orders' : 'Order'} ${each.join(', ')}`;
}

/** What some orders say, each thing once. */
export function OrderLine({ orders, before = [] }: { orders: OrderView[]; before?: string[] }): ReactNode {
  const said = orders.flatMap(({ facts }) =>
    orderInWords({ ...facts, number: '' }).flatMap(([label, text]) => (text ? `${label}: ${text}` : [])),
  );
  return (
    <p className="order-line small">
      <strong>{numbersOf(orders)}</strong>
      {[...before, ...new Set(said)].map((text) => ` · ${text}`)}
    </p>
  );
}
