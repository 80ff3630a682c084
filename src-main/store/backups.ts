import { type Backup, type BackupSettings, backupSettingsSchema } from '../../src-shared/api/records.ts';
import type { Database } from './database.ts';
import { readSettings } from './settings.ts';

export function backupSettings(db: Database): BackupSettings {
  return readSettings(db, 'backup', backupSettingsSchema);
}

/** Newest first, by the order in which they were made: the clock may have been set back. */
export function listBackups(db: Database): Backup[] {
  return db.all('SELECT * FROM backups ORDER BY id DESC');
}

export function insertBackup(db: Database, backup: Omit<Backup, 'id'>): Backup {
  return { id: db.insert('backups', backup), ...backup };
}

/** `backups` are oldest first. Those that were listed already keep their IDs. */
export function relistBackups(db: Database, backups: Omit<Backup, 'id'>[]): void {
  const listed = listBackups(db);
  for (const backup of backups) if (!listed.some(({ path }) => path === backup.path)) insertBackup(db, backup);
  for (const { id, path } of listed) if (!backups.some((backup) => backup.path === path)) forgetBackup(db, id);
}

export function forgetBackup(db: Database, id: number): void {
  db.run('DELETE FROM backups WHERE id = ?', id);
}

/** One consistent moment of the database, in a single file that needs no journal. Writers are not held up. */
export function copyDatabase(db: Database, file: string): void {
  db.run('VACUUM INTO ?', file);
}
