import { listFolders } from '../store/folders.ts';
import { countWaiting } from '../store/readings.ts';
import type { Handlers } from './handler.ts';
import { VERSION } from './version.ts';

/** Fewer files than this are filed before anyone could read a progress bar. */
const BACKLOG_FILES = 40;

export const statusHandlers = {
  'station.status': ({ db, options, watches, faults, revision }) => {
    const folders = listFolders(db);
    const { progress } = watches;
    return {
      version: VERSION,
      simulated: options.simulated === true,
      reviewing: options.reviewing ?? null,
      firstRun: folders.length === 0 && !options.reviewing,
      folders: folders
        .filter(({ watched }) => watched && !options.reviewing)
        .map(({ id, path, instrument }) => {
          const { unreachable, lockedFiles } = watches.stateOf(id);
          return { id, path, instrument, unreachable, lockedFiles };
        }),
      backlog: progress.total >= BACKLOG_FILES && progress.done < progress.total ? progress : null,
      inboxCount: countWaiting(db),
      faults: faults.list(),
      revision,
    };
  },
} satisfies Partial<Handlers>;
