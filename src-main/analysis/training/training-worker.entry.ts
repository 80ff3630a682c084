import { parentPort } from 'node:worker_threads';
import { sharedRowsReader } from '../../../src-shared/learn/validation/shared-rows.ts';
import { TASKS } from '../../../src-shared/learn/validation/tasks.ts';
import type { TaskReply, TaskRequest } from './messages.ts';

const PROGRESS_STEP = 0.02;

const readRows = sharedRowsReader();
const reply = (message: TaskReply): void => parentPort?.postMessage(message);

parentPort?.on('message', ({ name, rows, input }: TaskRequest) => {
  let reported = 0;
  const progress = (fraction: number): void => {
    if (fraction >= reported + PROGRESS_STEP) reply({ progress: (reported = fraction) });
  };
  try {
    reply({ output: TASKS[name](input as never, { rows: readRows(rows), progress }) });
  } catch (thrown) {
    const error = thrown as Error;
    reply({ failure: { ...error, name: error.name, message: error.message, stack: error.stack } });
  }
});
