import type { BirpcReturn } from 'birpc';
import type { Spawn } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import type { RecordCalls } from './records.entry.ts';

/** Reads a database file in other processes, so that no search, report or backup is felt at the bench. */
export class RecordsProcess {
  readonly file: string;
  /** For whatever a person is waiting on. */
  readonly reader: Restartable<RecordCalls>;
  readonly #spawn: Spawn;
  readonly #busy = new Set<Restartable<RecordCalls>>();

  constructor(file: string, spawn: Spawn) {
    this.file = file;
    this.#spawn = spawn;
    this.reader = new Restartable(() => spawn('records'));
  }

  /** For work that may take minutes. */
  async inOwnProcess<T>(work: (calls: BirpcReturn<RecordCalls>) => Promise<T>): Promise<T> {
    const process = new Restartable<RecordCalls>(() => this.#spawn('records'));
    this.#busy.add(process);
    try {
      return await work(process.calls);
    } finally {
      this.#busy.delete(process);
      process.close();
    }
  }

  close(): void {
    for (const process of [this.reader, ...this.#busy]) process.close();
  }
}
