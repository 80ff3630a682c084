import { STATION_ACTOR } from '../../store/audit.ts';
import { listFolders } from '../../store/folders.ts';
import { openSamplesTouchedBefore } from '../../store/samples.ts';
import { stationSettings } from '../../store/settings.ts';
import { awaitsRepeat, gapMs } from '../intake/choose-sample.ts';
import { closeSample } from './close-sample.ts';
import type { Station } from '../station.ts';

/** A repeat that a manager asked for may wait over a weekend. Later than this, it would be a guess that it is the same specimen. */
const REPEAT_PATIENCE_MS = 72 * 3_600_000;

/** What time alone brings about, and another try at whatever failed. */
export async function keepHouse(station: Station): Promise<void> {
  station.screening.retry();
  station.outbox.wake();
  station.backups.makeIfDue();
  station.training.wake();
  if (station.intake.isIdle) await station.intake.decideAfter(() => closeSamplesPastGap(station));
}

function closeSamplesPastGap({ db, watches }: Station): void {
  // The rest of a sample may be lying in a folder that has not been read yet.
  const behind = listFolders(db).filter(({ id, watched }) => watched && !watches.isCaughtUp(id));
  for (const sample of openSamplesTouchedBefore(db, Date.now() - gapMs(stationSettings(db)))) {
    if (awaitsRepeat(sample) && Date.now() - sample.touchedAt < REPEAT_PATIENCE_MS) continue;
    if (!behind.some(({ benchId }) => benchId === sample.benchId)) closeSample(db, STATION_ACTOR, sample.id, 'gap');
  }
}
