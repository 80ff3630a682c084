import { spawnThread } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import type { ReaderCalls, WatchCalls } from './reader.entry.ts';

/** A thread that lists, reads, hashes and parses files. */
export type Reader = Restartable<ReaderCalls>;

export const createReader = (calls?: WatchCalls): Reader => new Restartable(() => spawnThread('reader'), calls);
