import { attempt, call } from '../station/client.ts';
import { toast } from '../ui/toasts.tsx';

export const restoreWorklist = (clearance: number): void =>
  attempt(call('worklist.restore', { clearance }), 'The worklist is back.');

export async function removeOrders(orderIds: number[]): Promise<void> {
  const clearance = await call('orders.remove', { orderIds });
  toast('Taken off the worklist. The laboratory system is not told.', { undo: () => restoreWorklist(clearance) });
}
