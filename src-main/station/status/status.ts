import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { countOrderQuestions } from '../../store/order-offers.ts';
import { countInInbox } from '../../store/readings.ts';
import type { Handlers } from '../calls/handler.ts';
import type { FolderWatches } from '../intake/folder-watch.ts';
import type { StationOptions } from '../options.ts';
import type { Writer } from '../transactions/writer.ts';
import { VERSION } from '../version.ts';
import type { Faults } from './faults.ts';

export const statusHandlers = (
  db: Database,
  writer: Writer,
  faults: Faults,
  watches: FolderWatches,
  options: StationOptions,
  exposure: string | null,
): Handlers<'station.*'> => ({
  'station.status': () => {
    const folders = listFolders(db);
    return {
      version: VERSION,
      simulated: options.simulated === true,
      reviewing: options.reviewing ?? null,
      firstRun: folders.length === 0 && !options.reviewing,
      folders: folders
        .filter(({ watched }) => watched && !options.reviewing)
        .map(({ id, path, instrument }) => {
          const { unreachable, listed, lockedFiles, skipped } = watches.stateOf(id);
          return { id, path, instrument, unreachable, listed, lockedFiles, skipped };
        }),
      backlog: watches.backlog,
      inboxCount: countInInbox(db, 'waiting') + countOrderQuestions(db),
      faults: faults.list(),
      exposure,
      revision: writer.revision,
    };
  },
});
