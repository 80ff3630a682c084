import type { Database } from './database.ts';

/** A pattern that is the instrument's own would otherwise offer every scan that it ever made. */
const MOST_OFFERED = 16;

/** A query for the latest readings that have any of the keys in its one parameter, a JSON array. */
export const READINGS_WITH_KEYS = `SELECT DISTINCT readingId FROM json_each(?) sought CROSS JOIN noiseKeys ON noiseKeys.key = sought.value
  ORDER BY readingId DESC LIMIT ${MOST_OFFERED}`;

export function keepNoiseKeys(db: Database, readingId: number, keys: number[]): void {
  db.run('INSERT OR IGNORE INTO noiseKeys SELECT value, ? FROM json_each(?)', readingId, JSON.stringify(keys));
}

/** The latest first, since those are the likeliest to be exported again. */
export function unkeyedReadingIds(db: Database, limit: number): number[] {
  return db.column('SELECT readingId FROM unkeyedReadings ORDER BY readingId DESC LIMIT ?', limit);
}

export function markKeyed(db: Database, readingId: number): void {
  db.run('DELETE FROM unkeyedReadings WHERE readingId = ?', readingId);
}
