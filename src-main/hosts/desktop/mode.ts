import type { Reply } from '../../../src-shared/api/contract.ts';
import type { Workspace } from '../../station/workspace.ts';

/** What the app is on this PC: a station, or a seat of another. */
export interface Mode {
  /** A seat has none. */
  workspace?: Workspace;
  answer(name: unknown, input: unknown, seen: unknown): Promise<Reply>;
  close(): void | Promise<void>;
}
