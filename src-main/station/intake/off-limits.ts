import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { orderSettings } from '../../store/order-link.ts';
import type { OffLimit } from '../../watch/off-limits.ts';
import { outputFolders } from '../settings/output-folders.ts';

/** Where no link in an export folder may lead: Amide would take in its own output, or another instrument's files. */
export function offLimitsFor(db: Database, dataFolder: string, exportFolder: string): OffLimit[] {
  const { backup, outbox } = outputFolders(db);
  const { folder: orders } = orderSettings(db);
  return [
    { path: dataFolder, name: 'Amide’s own data folder' },
    { path: backup, name: 'the backup folder' },
    { path: outbox, name: 'the HL7 outbox' },
    ...(orders === exportFolder ? [] : [{ path: orders, name: 'the orders folder' }]),
    ...listFolders(db)
      .filter(({ path, watched }) => watched && path !== exportFolder)
      .map(({ path, instrument }) => ({ path, name: `another export folder, of ${instrument}` })),
  ].filter(({ path }) => path !== '');
}
