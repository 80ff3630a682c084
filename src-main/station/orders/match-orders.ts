import { groups } from 'd3-array';
import { isOpen } from '../../../src-shared/lifecycle/measurement.ts';
import { nextOrder, type OrderEvent, orderToTake } from '../../../src-shared/lifecycle/order.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import type { Measurement } from '../../store/measurements.ts';
import { isDeclined } from '../../store/order-offers.ts';
import { openOrdersOf, type Order, ordersOfSample, saveOrderState, setClearance } from '../../store/orders.ts';
import type { SampleRow } from '../../store/samples.ts';
import { stationSettings } from '../../store/settings.ts';
import { signedOrderNumber, testsFor } from '../../store/test-orders.ts';
import { noteChangeTo } from '../../store/tests.ts';
import { fillFromOrder } from '../clinical-values/enter-values.ts';
import { gapMs } from '../samples/candidates.ts';
import { refreshOffersAround } from './offers.ts';

export function progressOf(measurements: Measurement[]): OrderEvent['progress'] {
  const begun = measurements.filter(({ scanCount }) => scanCount > 0);
  if (begun.length === 0) return 'none';
  return begun.every(({ state }) => isOpen(state)) ? 'started' : 'measured';
}

/** The only writer of an order's state. */
export function advanceOrder(db: Database, actor: string, order: Order, event: OrderEvent): Order {
  const state = nextOrder(order.state, event);
  if (state.kind === order.state.kind) return order;
  saveOrderState(db, order.id, state);
  if (state.kind !== 'open' && order.state.kind !== 'open') return { ...order, state };
  if (order.numberKey) {
    const after = { number: order.facts.number, sampleId: state.kind === 'open' ? null : state.sampleId };
    appendAudit(db, actor, {
      action: after.sampleId ? 'order.matched' : 'order.reopened',
      subject: `order ${order.id}`,
      after,
    });
    noteChangeTo(db, event.sampleId);
  }
  // The laboratory system waits for it again.
  if (state.kind === 'open' && order.origin === 'link' && order.standing === 'active') setClearance(db, order.id, null);
  fillFromOrder(db, actor, { ...order, state });
  return { ...order, state };
}

/** Orders of one kind are rivals for a sample, which answers one of each. */
export const kindOf = ({ assayId, numberKey }: Order): string => `${assayId} ${numberKey !== ''}`;

/** Brings the orders that a sample answers into step with it. `seeksOrder`: it is being measured now. */
export function matchOrders(
  db: Database,
  sample: SampleRow,
  patient: string,
  measurements: Measurement[],
  seeksOrder: boolean,
): void {
  const [own, progress, sampleId] = [ordersOfSample(db, sample.id), progressOf(measurements), sample.id];
  const isOfThisVisit = ({ sample: tube, addedAt }: Order): boolean =>
    tube !== null || measurements.some(({ lastScanAt }) => addedAt < lastScanAt + gapMs(stationSettings(db)));
  const mayAnswer = (order: Order): boolean => {
    const tests = testsFor(db, sampleId, order);
    // What has been signed takes another number only on a person's word.
    const keepsNumbers = tests.every(
      (test) => !order.numberKey || (signedOrderNumber(db, test) ?? order.facts.number) === order.facts.number,
    );
    return tests.length > 0 && keepsNumbers && !isDeclined(db, { orderId: order.id, sampleId });
  };
  const open = openOrdersOf(db, patient).filter(isOfThisVisit).filter(mayAnswer);
  const givenUp: Order[] = [];
  for (const [kind, rivals] of groups(open, kindOf)) {
    const held = own.filter(
      (order) =>
        kindOf(order) === kind && order.standing !== 'cancelled' && (order.clearance === null || order.numberKey),
    );
    const taken = orderToTake(rivals, held, sample.nameKey, seeksOrder);
    if (!taken) continue;
    givenUp.push(...held);
    advanceOrder(db, STATION_ACTOR, taken, { sampleId, progress });
  }
  for (const order of own)
    advanceOrder(db, STATION_ACTOR, order, { sampleId, progress: givenUp.includes(order) ? 'none' : progress });
  refreshOffersAround(db, sampleId, patient);
}
