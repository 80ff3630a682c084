import type { z } from 'zod';
import { type Lab, labSchema } from '../../src-shared/api/lab.ts';
import { type StationSettings, stationSettingsSchema } from '../../src-shared/api/settings.ts';
import type { Database } from './database.ts';

/** A group of settings, with the schema's defaults for whatever has never been saved. */
export function readSettings<Schema extends z.ZodType>(db: Database, key: string, schema: Schema): z.output<Schema> {
  const [json = '{}'] = db.column<string>('SELECT value FROM settings WHERE key = ?', key);
  return schema.parse(JSON.parse(json));
}

export function writeSettings(db: Database, key: string, value: object): void {
  db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', key, JSON.stringify(value));
}

export function stationSettings(db: Database): StationSettings {
  return readSettings(db, 'station', stationSettingsSchema);
}

export function labDetails(db: Database): Lab {
  return readSettings(db, 'lab', labSchema);
}
