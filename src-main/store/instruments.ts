import type { Instrument } from '../../src-shared/api/settings.ts';
import type { Database } from './database.ts';

/** Those of the app, which leaves out the command line's. */
export function listInstruments(db: Database): Instrument[] {
  return db.select('instruments', 'WHERE id NOT IN (SELECT instrumentId FROM benches WHERE isCommandLine) ORDER BY id');
}

export function getInstrument(db: Database, id: number): Instrument {
  return db.row('instruments', id);
}

/** The instrument that has this name, or once had it. */
export function instrumentCalled(db: Database, name: string): number | undefined {
  return db.select('instrumentNames', 'WHERE name = ?', name.trim()).at(0)?.instrumentId;
}

/** Adds the instrument where `id` is undefined. */
export function saveInstrument(db: Database, id: number | undefined, name: string): number {
  const instrumentId = id ?? db.insert('instruments', { name });
  db.update('instruments', instrumentId, { name });
  db.run('INSERT OR IGNORE INTO instrumentNames VALUES (?, ?)', name, instrumentId);
  return instrumentId;
}
