import type { Database } from './database.ts';

/** Counts only, so that they can leave the lab. */
export function storeStatistics(db: Database): object {
  return {
    format: db.count('PRAGMA user_version'),
    bytes: db.count('PRAGMA page_count') * db.count('PRAGMA page_size'),
    files: db.all('SELECT format, count(*) AS count FROM files GROUP BY format'),
    readings: db.all('SELECT state, problem, count(*) AS count FROM readings GROUP BY state, problem'),
    results: db.all('SELECT status, count(*) AS count FROM results GROUP BY status'),
  };
}
