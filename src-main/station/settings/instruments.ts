import type { FolderSettings } from '../../../src-shared/api/settings.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { ensureBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { listFolders } from '../../store/folders.ts';
import { getInstrument, instrumentCalled, saveInstrument } from '../../store/instruments.ts';

/** A new folder takes over an instrument by its name only where no other folder is watched for it. */
export function idleInstrumentCalled(db: Database, name: string): number | undefined {
  const id = instrumentCalled(db, name);
  return listFolders(db).some(({ instrumentId, watched }) => watched && instrumentId === id) ? undefined : id;
}

/** The bench that a folder's scans go to. With no `instrumentId` the instrument is new, and otherwise it may be renamed. */
export function benchFor(
  db: Database,
  { assayId, instrument }: FolderSettings,
  instrumentId: number | undefined,
): number {
  if (instrumentId !== undefined) getInstrument(db, instrumentId);
  const namesake = instrumentCalled(db, instrument);
  if (namesake !== undefined && namesake !== instrumentId) {
    const { name } = getInstrument(db, namesake);
    throw new Refusal(
      `${instrument} already names an instrument. Choose ${name} if it writes to this folder too, or give another name.`,
    );
  }
  return ensureBench(db, assayId, saveInstrument(db, instrumentId, instrument));
}

/** `name`, or the first of "name 2", "name 3" and so on that a new folder can have. */
export function freeInstrumentName(db: Database, name: string): string {
  const isFree = (one: string): boolean => instrumentCalled(db, one) === idleInstrumentCalled(db, one);
  let free = name;
  for (let number = 2; !isFree(free); number++) free = `${name} ${number}`;
  return free;
}
