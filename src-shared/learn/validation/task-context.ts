import type { LabelledRows } from '../rows.ts';

export interface TaskContext {
  /** The rows that the task was sent with. */
  rows: LabelledRows;
  progress(fraction: number): void;
}
