import type { Reply } from '../../../src-shared/api/contract.ts';
import { isRefusal } from '../../../src-shared/refusal.ts';
import { describeFault } from '../status/faults.ts';

/** What `work` answers or throws, as plain data. */
export async function replyTo(work: () => unknown, onFault?: (error: unknown) => void): Promise<Reply> {
  try {
    return { outcome: 'answered', value: await work() };
  } catch (error) {
    if (!isRefusal(error)) onFault?.(error);
    return { outcome: isRefusal(error) ? 'refused' : 'fault', message: describeFault(error) };
  }
}
