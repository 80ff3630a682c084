import { spawnThread } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import type { OrderFileCalls, OrderFolderCalls } from './order-files.entry.ts';

/** A thread of its own reads the folder, so that a share that hangs holds up nothing else. */
export type OrderReader = Restartable<OrderFileCalls>;

export const createOrderReader = (calls: OrderFolderCalls): OrderReader =>
  new Restartable(() => spawnThread('order-files'), calls);
