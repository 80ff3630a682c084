import { arch, cpus, platform, release, totalmem } from 'node:os';
import { getProtocol, listAssays } from '../../store/assays.ts';
import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { listModels } from '../../store/models.ts';
import { stationSettings } from '../../store/settings.ts';
import { storeStatistics } from '../../store/statistics.ts';
import type { FolderWatches } from '../intake/folder-watch.ts';
import { VERSION } from '../version.ts';
import { readFaultLog } from './fault-log.ts';

/** What someone helping from outside the lab needs. It holds no patient, account, file name or spectrum. */
export function supportBundle(db: Database, watches: FolderWatches, dataFolder: string): string {
  const bundle = {
    amide: VERSION,
    savedAt: new Date().toISOString(),
    runtime: process.versions,
    system: { platform: platform(), release: release(), arch: arch(), cores: cpus().length, memory: totalmem() },
    settings: stationSettings(db),
    assays: listAssays(db).map(({ id, protocolId }) => ({
      id,
      protocol: getProtocol(db, protocolId),
      models: listModels(db, id).map(({ version, state, recipe }) => ({ version, state, recipe })),
    })),
    folders: listFolders(db).map(({ id, assayId, unit, pattern, watched }) => ({
      assayId,
      unit,
      pattern,
      watched,
      ...watches.stateOf(id),
      // A path may name a patient.
      skipped: watches.stateOf(id).skipped.length,
    })),
    store: storeStatistics(db),
    log: readFaultLog(dataFolder).split('\n'),
  };
  return JSON.stringify(bundle, null, 2);
}
