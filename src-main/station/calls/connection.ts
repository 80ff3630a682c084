import type { Reply } from '../../../src-shared/api/contract.ts';

/** One seat's way to the station: the app's windows, or one browser. Each has a session of its own. */
export interface Connection {
  /** Never fails: what went wrong is in the reply. */
  answer(name: unknown, input: unknown): Promise<Reply>;
}
