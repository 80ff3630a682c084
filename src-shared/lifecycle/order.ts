/** A request for a test, from a worklist. One sample answers one order. */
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

/** Of a patient's open orders, the one for this very tube or, failing that, one that names no tube. */
export function orderForTube<Order extends { sampleKey: string }>(
  open: Order[],
  tubeKey: string | null,
): Order | undefined {
  return open.find(({ sampleKey }) => sampleKey === tubeKey) ?? open.find(({ sampleKey }) => sampleKey === '');
}
