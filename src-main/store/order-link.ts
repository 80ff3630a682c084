import { type OrderSettings, orderSettingsSchema } from '../../src-shared/api/orders.ts';
import type { Database } from './database.ts';
import { readSettings, writeSettings } from './settings.ts';
import type { Tables } from './tables.ts';

type FileStamp = Tables['orderFiles'];

export const orderSettings = (db: Database): OrderSettings => readSettings(db, 'orders', orderSettingsSchema);

export function saveOrderSettings(db: Database, settings: OrderSettings): void {
  if (settings.folder !== orderSettings(db).folder) db.run('DELETE FROM orderFiles');
  writeSettings(db, 'orders', settings);
}

/** One page of the folder's files whose every order was taken. */
export function orderFilesAfter(db: Database, path: string): FileStamp[] {
  return db.select('orderFiles', 'WHERE path > ? ORDER BY path LIMIT 2000', path);
}

export function markOrderFile(db: Database, { path, size, modifiedAt }: FileStamp): void {
  db.run('INSERT OR REPLACE INTO orderFiles VALUES (?, ?, ?)', path, size, modifiedAt);
}
