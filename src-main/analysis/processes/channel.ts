import { fork } from 'node:child_process';
import { parentPort, Worker } from 'node:worker_threads';
import { builtEntry } from '../built-entry.ts';

/** One end of a line to another process or thread. Messages are copied, typed arrays included. */
export interface Channel {
  post(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
}

export interface Child extends Channel {
  onExit(listener: () => void): void;
  kill(): void;
}

/** Starts the process whose source is NAME.entry.ts. The desktop host gives one that makes utility processes. */
export type Spawn = (name: string) => Child;

export const spawnThread: Spawn = (name) => {
  const worker = new Worker(builtEntry(name));
  worker.on('error', (error) => console.error(error));
  return {
    post: (message) => worker.postMessage(message),
    onMessage: (listener) => worker.on('message', listener),
    onExit: (listener) => worker.once('exit', listener),
    kill: () => void worker.terminate(),
  };
};

export const spawnNodeProcess: Spawn = (name) => {
  // Standard output belongs to the command's own answer.
  const child = fork(builtEntry(name), { serialization: 'advanced', stdio: ['ignore', 2, 2, 'ipc'], execArgv: [] });
  // Writing to a child that has just died fails; its exit is what restarts it.
  child.on('error', () => child.kill('SIGKILL'));
  return {
    post: (message) => child.send(message as object),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('close', listener),
    kill: () => child.kill('SIGKILL'),
  };
};

interface UtilityPort {
  postMessage(message: unknown): void;
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
}

/** The line back to whoever started this thread, utility process or Node process. */
export function parentChannel(): Channel {
  const thread = parentPort;
  if (thread) {
    return { post: (message) => thread.postMessage(message), onMessage: (listener) => thread.on('message', listener) };
  }
  const utility = (process as { parentPort?: UtilityPort }).parentPort;
  if (utility) {
    return {
      post: (message) => utility.postMessage(message),
      onMessage: (listener) => utility.on('message', ({ data }) => listener(data)),
    };
  }
  // Either means that the station has gone.
  for (const event of ['disconnect', 'error']) process.once(event, () => process.exit());
  return { post: (message) => process.send?.(message), onMessage: (listener) => process.on('message', listener) };
}
