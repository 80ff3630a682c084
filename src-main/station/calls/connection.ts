import type { Reply, StationEvent } from '../../../src-shared/api/contract.ts';

/** One way to the station: the app's windows, one browser, or a seat. Each has a session of its own. */
export interface Connection {
  /** The name of the paired PC; null on the station's own. */
  readonly seat: string | null;
  /** Never fails: what went wrong is in the reply. `seen` is as for `Transport`. */
  answer(name: unknown, input: unknown, seen?: unknown): Promise<Reply>;
  /** Resolves when it tells of no more events. */
  listen(listener: (event: StationEvent) => void, until: AbortSignal): Promise<void>;
}
