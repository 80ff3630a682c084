import { rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { Backup } from '../../../src-shared/api/records.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { appendAudit, STATION_ACTOR } from '../../store/audit.ts';
import { backupSettings, forgetBackup, insertBackup, listBackups } from '../../store/backups.ts';
import { writeSettings } from '../../store/settings.ts';
import { describeFault } from '../status/faults.ts';
import type { Handlers } from '../calls/handler.ts';
import type { Station } from '../station.ts';
import { prepareOutputFolder } from '../settings/output-folders.ts';

const HOUR_MS = 3_600_000;
const RETRY_MS = 5 * 60_000;
const DOUBTFUL_KEPT = 2;

/** Good backups and those that failed their check are counted apart, so that the second never push out the first. */
function surplusBackups(newestFirst: Backup[], keep: number): Backup[] {
  const good = newestFirst.filter(({ problem }) => problem === null);
  const doubtful = newestFirst.filter(({ problem }) => problem !== null);
  return [...good.slice(keep), ...doubtful.slice(DOUBTFUL_KEPT)];
}

export class Backups {
  readonly #station: Station;
  #running: Promise<Backup> | null = null;
  #failedAt = -Infinity;

  constructor(station: Station) {
    this.#station = station;
  }

  get isRunning(): boolean {
    return this.#running !== null;
  }

  makeIfDue(): void {
    const { folder, everyHours } = backupSettings(this.#station.db);
    if (!folder || this.#running || performance.now() - this.#failedAt < RETRY_MS) return;
    const latest = this.#inFolder(folder).at(0);
    // One that lies in the future says that the clock has been set back.
    const isDue = !latest || Math.abs(Date.now() - latest.at) >= everyHours * HOUR_MS;
    if (isDue) this.make(STATION_ACTOR).catch(() => {});
    else this.#tellOf(latest);
  }

  /** A new folder deserves a try at once, and the old one's troubles are over. */
  forgetFailure(): void {
    this.#failedAt = -Infinity;
    this.#station.faults.set('backup', null);
  }

  async make(actor: string): Promise<Backup> {
    const { db, faults } = this.#station;
    const { folder } = backupSettings(db);
    if (!folder) throw new Refusal('Choose a backup folder first.');
    // One that is under way may have begun before the changes that this one is meant to keep.
    while (this.#running) await this.#running.catch(() => {});
    try {
      this.#running = this.#make(actor, folder);
      this.#station.announce();
      return await this.#running;
    } catch (error) {
      const message = `The backup to ${folder} failed. ${describeFault(error)}`;
      this.#failedAt = performance.now();
      faults.set('backup', `${message} Amide will try again.`);
      throw new Refusal(message);
    } finally {
      this.#running = null;
      this.#station.announce();
    }
  }

  async #make(actor: string, folder: string): Promise<Backup> {
    const station = this.#station;
    const { db, records } = station;
    const made = await records.inOwnProcess((calls) => calls.backUp(records.file, folder));
    const backup = station.change(() => {
      const { id } = insertBackup(db, made);
      appendAudit(db, actor, { action: 'backup.made', subject: `backup ${id}`, after: made });
      return { id, ...made };
    });
    this.#failedAt = -Infinity;
    this.#tellOf(backup);
    for (const { id, path } of surplusBackups(this.#inFolder(folder), backupSettings(db).keep)) {
      // One that another program holds open is left for next time.
      if (
        !(await rm(path, { force: true }).then(
          () => true,
          () => false,
        ))
      )
        continue;
      station.change(() => {
        forgetBackup(db, id);
        appendAudit(db, STATION_ACTOR, { action: 'backup.removed', subject: `backup ${id}`, before: { path } });
      });
    }
    return backup;
  }

  #inFolder(folder: string): Backup[] {
    return listBackups(this.#station.db).filter(({ path }) => dirname(path) === folder);
  }

  #tellOf({ problem }: Backup): void {
    const message = `The latest backup did not pass its check, so the earlier ones are being kept. ${problem}`;
    this.#station.faults.set('backup', problem === null ? null : message);
  }
}

export const backupHandlers = {
  'backups.get': ({ db, backups }) => ({
    settings: backupSettings(db),
    backups: listBackups(db),
    running: backups.isRunning,
  }),

  'backups.configure': async (station, settings) => {
    const after = { ...settings, folder: await prepareOutputFolder(station, 'backup', settings.folder) };
    station.change(() => {
      station.audit({ action: 'settings.saved', subject: 'backup', before: backupSettings(station.db), after });
      writeSettings(station.db, 'backup', after);
    });
    station.backups.forgetFailure();
  },

  'backups.make': ({ backups, actor }) => backups.make(actor),
} satisfies Partial<Handlers>;
