import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Refusal } from '../../src-shared/refusal.ts';
import { type Database, DATABASE_FILE, openDatabase } from './database.ts';
import { makePrivateFolder } from './private-folder.ts';
import { describeStorageFault, errorCode } from './storage-fault.ts';

export interface DataFolder {
  db: Database;
  close(): void;
}

/** Opens a station's data for this process alone. */
export function openDataFolder(folder: string): DataFolder {
  let lock: Sqlite.Database | undefined;
  try {
    makePrivateFolder(folder);
    // The system drops SQLite's lock when its process dies, so no crash can leave a stale one behind.
    lock = new Sqlite(join(folder, 'amide.lock'), { timeout: 1000 });
    lock.exec('BEGIN EXCLUSIVE');
    const db = openDatabase(join(folder, DATABASE_FILE));
    return {
      db,
      close: () => {
        db.close();
        lock?.close();
      },
    };
  } catch (error) {
    lock?.close();
    if (errorCode(error) === 'SQLITE_BUSY') {
      throw new Refusal(`Another Amide is already using the data in ${folder}. Close it first.`);
    }
    const fault = describeStorageFault(error);
    throw fault ? new Refusal(`${fault} The data folder is ${folder}.`) : error;
  }
}
