import { utilityProcess } from 'electron';
import { builtEntry } from '../../analysis/built-entry.ts';
import type { Spawn } from '../../analysis/processes/channel.ts';

export const spawnUtilityProcess: Spawn = (name) => {
  const child = utilityProcess.fork(builtEntry(name), [], { serviceName: `Amide ${name}` });
  return {
    post: (message) => child.postMessage(message),
    onMessage: (listener) => child.on('message', listener),
    onExit: (listener) => child.once('exit', listener),
    // One that has not started yet cannot be killed.
    kill: () => void (child.kill() || child.once('spawn', () => child.kill())),
  };
};
