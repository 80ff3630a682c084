import { spawnThread } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import type { Database } from '../../store/database.ts';
import type { Faults } from '../status/faults.ts';
import type { CheckpointCalls } from './checkpoint.entry.ts';
import { openGate, shutGate } from './thread-gate.ts';

/** Both in pages of 8 KB. */
const CHECKPOINT_PAGES = 1000;
const MOST_PAGES = 8000;

/** Does the database's waiting for the disk, so that the main thread need not. */
export class WriteAheadLog {
  readonly #db: Database;
  readonly #faults: Faults;
  readonly #thread = new Restartable<CheckpointCalls>(() => spawnThread('checkpoint'));
  readonly #gate = openGate();
  #flush = Promise.resolve();
  #isFlushDue = false;
  #hasFlushFailed = false;
  #isClosed = false;
  #checkpoint: Promise<void> | null = null;
  #drain: Promise<void> | null = null;

  constructor(db: Database, faults: Faults) {
    this.#db = db;
    this.#faults = faults;
    db.leaveCheckpoints();
  }

  /** Resolves once everything committed so far would outlast a power cut. */
  flush(): Promise<void> {
    if (this.#hasFlushFailed) this.#flushSoon();
    return this.#flush;
  }

  afterCommit({ isFlushed }: { isFlushed: boolean }): void {
    if (!isFlushed) this.#flushSoon();
    if (this.#db.logPages.uncopied >= CHECKPOINT_PAGES) void this.#copyToDatabase();
  }

  /** SQLite starts its log afresh only once all of it is copied, so a steady writer must pause here now and then. */
  async makeRoom(): Promise<void> {
    const { total, uncopied } = this.#db.logPages;
    if (total < MOST_PAGES || uncopied === 0) return;
    // The one under way began before the latest commits.
    this.#drain ??= Promise.resolve(this.#checkpoint)
      .then(() => this.#copyToDatabase())
      .finally(() => (this.#drain = null));
    await this.#drain;
  }

  close(): void {
    this.#isClosed = true;
    shutGate(this.#gate);
    this.#thread.close();
  }

  /** One flush serves every commit that came while the one before it ran. */
  #flushSoon(): void {
    if (this.#isFlushDue) return;
    this.#isFlushDue = true;
    const flush = async (): Promise<void> => {
      this.#isFlushDue = this.#hasFlushFailed = false;
      try {
        await this.#db.flushLog();
      } catch (error) {
        if (this.#isClosed) return;
        this.#hasFlushFailed = true;
        throw error;
      }
    };
    this.#flush = this.#flush.then(flush, flush);
    this.#faults.watchInBackground('flushing', this.#flush);
  }

  /** Never fails: what is not copied stays safe in the log. */
  #copyToDatabase(): Promise<void> {
    const copy = async (): Promise<void> => this.#thread.calls.checkpoint(this.#db.file, this.#gate);
    return (this.#checkpoint ??= this.#faults
      .watch('checkpoint', copy())
      .catch(() => {})
      .finally(() => (this.#checkpoint = null)));
  }
}
