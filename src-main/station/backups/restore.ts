import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Refusal } from '../../../src-shared/refusal.ts';
import { fileStamp } from '../../export/local-time.ts';
import { appendAudit } from '../../store/audit.ts';
import { lockDataFolder, prepareDataFolder } from '../../store/data-folder.ts';
import { DATABASE_FILE, openDatabase } from '../../store/database.ts';
import { messagesIn } from '../../store/messages.ts';
import type { RecordCheck } from '../../store/verify/check-records.ts';
import type { StationOptions } from '../options.ts';
import { settleMessage } from '../outbox/outbox.ts';
import { RecordsProcess } from '../records-process/records-process.ts';

type Place = Pick<StationOptions, 'dataFolder' | 'spawnProcess'>;

export interface Restore {
  path: string;
  actor: string;
  reason: string;
  despiteProblems?: boolean;
}

/** Copies a backup into `folder`, and checks the copy. */
export function unpackInto({ spawnProcess }: Place, backup: string, folder: string): Promise<RecordCheck> {
  return new RecordsProcess(backup, spawnProcess).inOwnProcess((calls) => calls.unpackBackup(resolve(backup), folder));
}

function leaveTrace(file: string, { path, actor, reason }: Restore, keptIn: string, check: RecordCheck): void {
  const db = openDatabase(file);
  try {
    db.transaction(() => {
      const after = { path, upTo: check.lastEntry, problems: check.problems };
      appendAudit(db, actor, { action: 'backup.restored', subject: 'station', before: { keptIn }, after, reason });
      // They may well have been delivered after the backup was made.
      for (const message of [...messagesIn(db, 'queued'), ...messagesIn(db, 'staged')]) {
        settleMessage(db, actor, message, 'withheld', 'Not yet delivered when the restored backup was made.');
      }
    });
  } finally {
    db.close();
  }
}

/** The present database is never opened, so it may be damaged or missing. Its journal goes with it. */
function swapIn(dataFolder: string, staged: string, keptIn: string): void {
  const unlock = lockDataFolder(dataFolder);
  const moved: string[] = [];
  try {
    for (const name of ['', '-wal', '-shm'].map((suffix) => DATABASE_FILE + suffix)) {
      if (!existsSync(join(dataFolder, name))) continue;
      mkdirSync(keptIn, { recursive: true });
      renameSync(join(dataFolder, name), join(keptIn, name));
      moved.push(name);
    }
    renameSync(staged, join(dataFolder, DATABASE_FILE));
  } catch (error) {
    for (const name of moved) renameSync(join(keptIn, name), join(dataFolder, name));
    throw error;
  } finally {
    unlock();
  }
}

interface Restored {
  /** The folder that keeps the database that was replaced. */
  keptIn: string;
  warnings: string[];
}

/** Nothing is touched until the backup has been copied and checked; `stopStation` is called only then. */
export async function restoreBackup(place: Place, restore: Restore, stopStation?: () => void): Promise<Restored> {
  const { dataFolder } = place;
  // A file keeps the permissions of the folder that it was made in.
  const exposure = prepareDataFolder(dataFolder);
  const staging = join(dataFolder, 'restoring');
  try {
    const check = await unpackInto(place, restore.path, staging);
    if (check.problems.length > 0 && !restore.despiteProblems) {
      throw new Refusal(`This backup does not pass its check, so nothing was restored. ${check.problems[0]}`);
    }
    stopStation?.();
    const keptIn = join(dataFolder, 'replaced', `${fileStamp(Date.now())}-${String(Date.now()).slice(-3)}`);
    leaveTrace(join(staging, DATABASE_FILE), restore, keptIn, check);
    swapIn(dataFolder, join(staging, DATABASE_FILE), keptIn);
    return { keptIn, warnings: exposure ? [exposure] : [] };
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
