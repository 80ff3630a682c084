import { EventEmitter } from 'node:events';
import { join } from 'node:path';
import type { ReportDocument } from '../../src-shared/api/records.ts';
import { Refusal } from '../../src-shared/refusal.ts';
import { spawnThread, type Spawn } from '../analysis/processes/channel.ts';
import { Restartable } from '../analysis/processes/rpc.ts';
import { appendAudit, type Change } from '../store/audit.ts';
import { endPlacements } from '../store/benches.ts';
import { type DataFolder, openDataFolder } from '../store/data-folder.ts';
import { type Database, DATABASE_FILE } from '../store/database.ts';
import { Session } from './accounts/session.ts';
import { Announcer } from './status/announcer.ts';
import { tellOfUnfinishedImport } from './bench/worklist.ts';
import { ClockWatch } from './transactions/clock.ts';
import { Training } from './assays/training.ts';
import { Faults } from './status/faults.ts';
import { keepHouse } from './samples/close-past-gap.ts';
import { Examinations } from './intake/examinations.ts';
import { FolderWatches } from './intake/folder-watch.ts';
import { Intake } from './intake/intake.ts';
import type { ReaderCalls } from './intake/reader.entry.ts';
import { Backups } from './backups/backups.ts';
import { Outbox } from './outbox/outbox.ts';
import { Records } from './records-process/records-process.ts';
import { Screening } from './screening/screening.ts';
import { WriteAheadLog } from './transactions/write-ahead-log.ts';

const HOUSEKEEPING_MS = 10_000;
/** A scan's verdict is just behind it, and drawing the Bench once for both gets the verdict there sooner. */
const VERDICT_PATIENCE_MS = 120;
/** Drawing takes CPU from intake, and nobody can follow a backlog sample by sample. */
const BACKLOG_PATIENCE_MS = 400;

export interface StationOptions {
  dataFolder: string;
  spawnProcess: Spawn;
  /** The demonstration, whose every sample is simulated. */
  simulated?: boolean;
  /** Nobody is at the bench to repeat a failed replicate, as under `amide screen`. */
  unattended?: boolean;
  /** The backup file of which the data folder holds a read-only copy. */
  reviewing?: string;
  /** Without it, the window prints a report itself. */
  printToPdf?: (document: ReportDocument) => Promise<Uint8Array>;
}

/** One data folder and the work that goes on around it. The use cases in the folders beside this file act on it. */
export class Station extends EventEmitter<{ changed: []; closing: [] }> {
  readonly options: StationOptions;
  readonly db: Database;
  readonly log: WriteAheadLog;
  readonly reader = new Restartable<ReaderCalls>(() => spawnThread('reader'));
  readonly faults = new Faults(this);
  readonly session = new Session(this);
  readonly examinations: Examinations;
  readonly intake = new Intake(this);
  readonly watches = new FolderWatches(this);
  readonly screening: Screening;
  readonly records: Records;
  readonly outbox = new Outbox(this);
  readonly backups = new Backups(this);
  readonly training: Training;
  revision = 0;
  readonly #clock = new ClockWatch(this);
  readonly #data: DataFolder;
  #housekeeping: NodeJS.Timeout | undefined;
  readonly #announcer = new Announcer(() => this.emit('changed'));

  constructor(options: StationOptions) {
    super();
    this.options = options;
    this.#data = openDataFolder(options.dataFolder, { readOnly: options.reviewing !== undefined });
    this.db = this.#data.db;
    this.log = new WriteAheadLog(this);
    this.examinations = new Examinations(this.db, this.reader);
    this.screening = new Screening(this);
    this.records = new Records(join(options.dataFolder, DATABASE_FILE), options.spawnProcess);
    this.training = new Training(this);
  }

  /** Why other accounts may be able to read the data folder; null if they cannot. */
  get exposure(): string | null {
    return this.#data.exposure;
  }

  /** Who the audit trail names for what a call changes. */
  get actor(): string {
    return this.session.actor;
  }

  /** Begins to watch the folders, and takes up whatever the last run left undone. */
  start(): void {
    // Nobody knows what was measured while Amide was closed.
    this.change(() => endPlacements(this.db, null));
    this.watches.update();
    tellOfUnfinishedImport(this);
    this.screening.warmUp();
    this.training.resume();
    const tidy = (): void => this.faults.watchInBackground('housekeeping', keepHouse(this));
    this.#housekeeping = setInterval(tidy, HOUSEKEEPING_MS);
    tidy();
  }

  /** The window is about to show another station. */
  stepAside(reason: string): void {
    // Whoever comes back may not be the one who left.
    this.session.lock(reason);
    // No barcode reaches this bench meanwhile, so its next scans could be anyone's.
    this.change(() => endPlacements(this.db, null));
  }

  /** Every write goes through here or `changeInStream`: one transaction, after which screening and the window catch up. */
  change<T>(work: () => T): T {
    return this.#commit(work, { isFlushed: true });
  }

  /** For writes that come by the thousand. Await `log.makeRoom()` before one, and `log.flush()` before relying on it. */
  changeInStream<T>(work: () => T): T {
    return this.#commit(work, { isFlushed: false });
  }

  /** Call it inside `change`. */
  audit(change: Change): void {
    appendAudit(this.db, this.actor, change);
  }

  /** `patienceMs` is how long the news may wait for other news to go with it. */
  announce(patienceMs = this.#usualPatienceMs): void {
    this.#announcer.announce(patienceMs);
  }

  /** Safe at any moment: work under way is redone from the database at the next start. */
  close(): void {
    this.emit('closing');
    this.removeAllListeners();
    this.faults.mute();
    this.session.close();
    clearInterval(this.#housekeeping);
    this.watches.stop();
    this.screening.close();
    this.outbox.close();
    this.records.close();
    this.training.close();
    this.reader.close();
    this.log.close();
    this.#data.close();
  }

  get #usualPatienceMs(): number {
    if (this.watches.backlog) return BACKLOG_PATIENCE_MS;
    return this.screening.isBusy ? VERDICT_PATIENCE_MS : 0;
  }

  #commit<T>(work: () => T, { isFlushed }: { isFlushed: boolean }): T {
    const { db } = this;
    if (db.isReadOnly) throw new Refusal('This is a backup under review, so nothing in it can be changed.');
    if (db.isInTransaction) return db.transaction(work);
    const before = db.totalChanges;
    const answer = db[isFlushed ? 'transaction' : 'unflushedTransaction'](() => {
      this.#clock.check();
      return work();
    });
    if (db.totalChanges !== before) {
      this.revision++;
      this.log.tend({ isFlushed });
      this.screening.wake();
      this.announce();
    }
    return answer;
  }
}
