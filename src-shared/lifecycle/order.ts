/** A request for a test, from a worklist or a laboratory system. A sample answers one order for each test. */
export type OrderState = { kind: 'open' } | { kind: 'started' | 'measured'; sampleId: number };

/** How far a sample has got: it has no scan, it has some, or one of its measurements is closed. */
export interface OrderEvent {
  sampleId: number;
  progress: 'none' | 'started' | 'measured';
}

export function nextOrder(state: OrderState, { sampleId, progress }: OrderEvent): OrderState {
  if (state.kind !== 'open' && state.sampleId !== sampleId) return state;
  return progress === 'none' ? { kind: 'open' } : { kind: progress, sampleId };
}

/**
 * Of a patient's open orders for one test, the one that a sample is sure to answer: that of this very tube or, while it
 * is being measured and has none, one that names no tube. Between two that fit alike, only a person can choose.
 */
export function orderToTake<Order extends { sampleKey: string; numberKey: string }>(
  open: Order[],
  own: Order[],
  tubeKey: string | null,
  isBeingMeasured: boolean,
): Order | undefined {
  const only = (orders: Order[]): Order | undefined => (orders.length === 1 ? orders[0] : undefined);
  const ofTube = open.filter(({ sampleKey }) => sampleKey === tubeKey);
  if (ofTube.length > 0)
    return own.some(({ sampleKey, numberKey }) => sampleKey && numberKey) ? undefined : only(ofTube);
  return isBeingMeasured && own.length === 0 ? only(open.filter(({ sampleKey }) => sampleKey === '')) : undefined;
}
