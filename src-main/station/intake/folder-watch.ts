import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { spawnThread } from '../../analysis/processes/channel.ts';
import { Restartable } from '../../analysis/processes/rpc.ts';
import { listFolders, seenFilesAfter, type StoredFolder } from '../../store/folders.ts';
import type { Sweep, WatchState } from '../../watch/folder-watcher.ts';
import type { Station } from '../station.ts';
import { expectationOf } from './intake.ts';
import { offLimitsFor } from './off-limits.ts';
import type { ReaderCalls, WatchCalls } from './reader.entry.ts';

const RESTART_MS = 1000;
/** Fewer files than this are filed before anyone could read a progress bar. */
const BACKLOG_FILES = 40;
const UNREPORTED: WatchState = { unreachable: null, lockedFiles: 0, skipped: [], waitingFiles: 0, listed: false };

const troublesOf = ({ unreachable, lockedFiles, skipped }: WatchState): string =>
  JSON.stringify([unreachable, lockedFiles, skipped]);

/** One folder in a thread of its own, so that a share that hangs holds up no other. */
class FolderWatch {
  readonly settings: string;
  state = UNREPORTED;
  /** Files taken since the folder last had none waiting. */
  taken = 0;
  readonly #thread: Restartable<ReaderCalls>;
  #stopped = false;

  constructor(station: Station, folder: StoredFolder) {
    this.settings = settingsOf(station, folder);
    this.#thread = new Restartable(() => spawnThread('reader'), {
      seenAfter: (path) => seenFilesAfter(station.db, folder.id, path),
      offLimits: () => offLimitsFor(station, folder.path),
      take: async (files) => {
        await station.faults.watch('intake', station.intake.take(folder.id, files));
        this.taken += files.length;
      },
      report: (state) => {
        const isNews = troublesOf(state) !== troublesOf(this.state) || this.taken > 0;
        this.state = state;
        if (state.waitingFiles === 0) this.taken = 0;
        if (isNews) station.announce();
      },
    } satisfies WatchCalls);
    void this.#keepWatching(station, folder);
  }

  async #keepWatching(station: Station, folder: StoredFolder): Promise<void> {
    const expected = expectationOf(station.db, folder);
    const mountsFile = join(station.options.dataFolder, `amide.mounts-${folder.id}`);
    while (!this.#stopped) {
      await this.#thread.calls
        .watch(folder.path, expected, mountsFile)
        .catch((error) => this.#stopped || station.faults.log('watching a folder', error));
      this.#thread.kill();
      this.state = UNREPORTED;
      await setTimeout(RESTART_MS, undefined, { ref: false });
    }
  }

  stop(): void {
    this.#stopped = true;
    this.#thread.close();
  }
}

const settingsOf = ({ db }: Station, folder: StoredFolder): string =>
  JSON.stringify([folder.path, expectationOf(db, folder)]);

/** Takes what is in a folder now, and does not watch for more. */
export async function takeFolderOnce(station: Station, folder: StoredFolder): Promise<Sweep> {
  const thread = new Restartable<ReaderCalls>(() => spawnThread('reader'), {
    seenAfter: (path) => seenFilesAfter(station.db, folder.id, path),
    take: async (files) => void (await station.intake.take(folder.id, files)),
    offLimits: () => offLimitsFor(station, folder.path),
    report: () => {},
  } satisfies WatchCalls);
  return thread.calls.sweep(folder.path, expectationOf(station.db, folder)).finally(() => thread.close());
}

export class FolderWatches {
  readonly #station: Station;
  readonly #watches = new Map<number, FolderWatch>();

  constructor(station: Station) {
    this.#station = station;
  }

  /** Starts and stops watches to match the store. */
  update(): void {
    const folders = listFolders(this.#station.db).filter((folder) => folder.watched);
    for (const [id, watch] of this.#watches) {
      if (folders.some((folder) => folder.id === id && settingsOf(this.#station, folder) === watch.settings)) continue;
      watch.stop();
      this.#watches.delete(id);
    }
    for (const folder of folders) {
      if (!this.#watches.has(folder.id)) this.#watches.set(folder.id, new FolderWatch(this.#station, folder));
    }
  }

  stateOf(folderId: number): WatchState {
    return this.#watches.get(folderId)?.state ?? UNREPORTED;
  }

  /** True once the folder has been looked through and everything in it has been taken. */
  isCaughtUp(folderId: number): boolean {
    const { listed, waitingFiles } = this.stateOf(folderId);
    return listed && waitingFiles === 0;
  }

  get backlog(): { done: number; total: number } | null {
    const watches = [...this.#watches.values()];
    const done = watches.reduce((sum, watch) => sum + watch.taken, 0);
    const total = watches.reduce((sum, watch) => sum + watch.state.waitingFiles, done);
    return total >= BACKLOG_FILES && done < total ? { done, total } : null;
  }

  stop(): void {
    for (const watch of this.#watches.values()) watch.stop();
    this.#watches.clear();
  }
}
