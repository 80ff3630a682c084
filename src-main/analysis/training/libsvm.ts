import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { MachineFit } from '../../../src-shared/learn/svm/machines.ts';
import { builtEntry } from '../built-entry.ts';

const TIMEOUT_MS = 120_000;

/** LIBSVM's decision values for the same machines, from a worker that is then thrown away. Null if it fails. */
export async function libsvmDecisions(machines: MachineFit[], signal: AbortSignal): Promise<number[][] | null> {
  // It prints warnings as it loads, which must not reach the command's output.
  const worker = new Worker(builtEntry('libsvm-worker'), {
    workerData: machines,
    execArgv: [],
    stdout: true,
    stderr: true,
  });
  const timeout = setTimeout(() => void worker.terminate(), TIMEOUT_MS);
  try {
    const answer = once(worker, 'message', { signal }).then(([decisions]) => decisions as number[][]);
    return await Promise.race([answer, once(worker, 'exit').then(() => null)]);
  } catch {
    return null;
  } finally {
    clearTimeout(timeout);
    await worker.terminate();
  }
}
