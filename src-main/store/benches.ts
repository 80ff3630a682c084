import { leadOf } from './assays.ts';
import { type Database, flag } from './database.ts';
import { modelIdOn } from './instrument-models.ts';
import type { Tables } from './tables.ts';

/** One instrument running one assay. Its folders share its samples; other benches never do. */
export type Bench = Tables['benches'] &
  Pick<Tables['assays'], 'protocolId' | 'modelId'> & { assay: string; instrument: string };

const SELECT_BENCHES = `SELECT benches.*, assays.name AS assay, instruments.name AS instrument, protocolId,
    ${modelIdOn('benches.instrumentId')} AS modelId
  FROM benches JOIN assays ON assays.id = assayId JOIN instruments ON instruments.id = instrumentId`;

export function ensureBench(db: Database, assayId: number, instrumentId: number, isCommandLine = false): number {
  const [known] = db.select('benches', 'WHERE assayId = ? AND instrumentId = ?', assayId, instrumentId);
  return known?.id ?? db.insert('benches', { assayId, instrumentId, isCommandLine: flag(isCommandLine) });
}

export function getBench(db: Database, id: number): Bench {
  return db.get(`${SELECT_BENCHES} WHERE benches.id = ?`, id);
}

export function listBenches(db: Database): Bench[] {
  return db.all(`${SELECT_BENCHES} ORDER BY benches.id`);
}

export function listWatchedBenches(db: Database): Bench[] {
  return db.all(
    `${SELECT_BENCHES} WHERE benches.id IN (SELECT benchId FROM folders WHERE watched) ORDER BY benches.id`,
  );
}

export function commandLineBench(db: Database): Bench | undefined {
  return db.find(`${SELECT_BENCHES} WHERE isCommandLine`);
}

export function isOfCommandLine(db: Database, assayId: number): boolean {
  return leadOf(db, assayId) === commandLineBench(db)?.assayId;
}

export function noteBackground(db: Database, id: number, time: number): void {
  db.run('UPDATE benches SET lastBackgroundAt = max(ifnull(lastBackgroundAt, 0), ?) WHERE id = ?', time, id);
}
