import { listFolders } from '../../store/folders.ts';
import { countWaiting } from '../../store/readings.ts';
import type { Handlers } from '../calls/handler.ts';
import { VERSION } from '../version.ts';

export const statusHandlers = {
  'station.status': ({ db, options, watches, faults, exposure, revision }) => {
    const folders = listFolders(db);
    return {
      version: VERSION,
      simulated: options.simulated === true,
      reviewing: options.reviewing ?? null,
      firstRun: folders.length === 0 && !options.reviewing,
      folders: folders
        .filter(({ watched }) => watched && !options.reviewing)
        .map(({ id, path, instrument }) => {
          const { unreachable, lockedFiles, skipped } = watches.stateOf(id);
          return { id, path, instrument, unreachable, lockedFiles, skipped };
        }),
      backlog: watches.backlog,
      inboxCount: countWaiting(db),
      faults: faults.list(),
      exposure,
      revision,
    };
  },
} satisfies Partial<Handlers>;
