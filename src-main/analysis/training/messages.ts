import type { SharedRows } from '../../../src-shared/learn/validation/shared-rows.ts';
import type { TaskName } from '../../../src-shared/learn/validation/tasks.ts';

export interface TaskRequest {
  name: TaskName;
  rows: SharedRows;
  input: unknown;
}

/** A failure travels as its fields, because cloning an error drops its name and everything that a subclass added. */
export type TaskReply = { progress: number } | { output: unknown } | { failure: Error };
