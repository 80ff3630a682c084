import { STATION_ACTOR } from '../../store/audit.ts';
import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { openSamplesTouchedBefore } from '../../store/samples.ts';
import { stationSettings } from '../../store/settings.ts';
import { awaitsRepeat, gapMs } from '../intake/choose-sample.ts';
import type { FolderWatches } from '../intake/folder-watch.ts';
import { closeSample } from './close-sample.ts';

/** A repeat that a manager asked for may wait over a weekend. Later than this, it would be a guess that it is the same specimen. */
const LONGEST_WAIT_FOR_REPEAT_MS = 72 * 3_600_000;

export function closeSamplesPastGap(db: Database, watches: FolderWatches): void {
  // The rest of a sample may be lying in a folder that has not been read yet.
  const behind = listFolders(db).filter(({ id, watched }) => watched && !watches.isCaughtUp(id));
  for (const sample of openSamplesTouchedBefore(db, Date.now() - gapMs(stationSettings(db)))) {
    if (awaitsRepeat(sample) && Date.now() - sample.touchedAt < LONGEST_WAIT_FOR_REPEAT_MS) continue;
    if (!behind.some(({ benchId }) => benchId === sample.benchId)) closeSample(db, STATION_ACTOR, sample.id, 'gap');
  }
}
