import type { Database, Flag } from './database.ts';

/** One instrument running one assay. Its folders share its samples; other benches never do. */
export interface Bench {
  id: number;
  assayId: number;
  instrument: string;
  lastBackgroundAt: number | null;
  assay: string;
  protocolId: number;
  modelId: number | null;
}

/** A stretch of time for which the operator put one ID on a bench. */
export interface PlacementRow {
  id: number;
  benchId: number;
  patient: string;
  sampleName: string | null;
  sampleId: number | null;
  placedAt: number;
  endsAt: number;
  spent: Flag;
}

const SELECT_BENCHES =
  'SELECT benches.*, name AS assay, protocolId, modelId FROM benches JOIN assays ON assays.id = assayId';

export function ensureBench(db: Database, assayId: number, instrument: string): number {
  const known = db.column<number>('SELECT id FROM benches WHERE assayId = ? AND instrument = ?', assayId, instrument);
  return known.at(0) ?? db.insert('benches', { assayId, instrument });
}

export function getBench(db: Database, id: number): Bench {
  return db.get(`${SELECT_BENCHES} WHERE benches.id = ?`, id);
}

export function listWatchedBenches(db: Database): Bench[] {
  return db.all(
    `${SELECT_BENCHES} WHERE benches.id IN (SELECT benchId FROM folders WHERE watched) ORDER BY benches.id`,
  );
}

export function noteBackground(db: Database, id: number, time: number): void {
  db.run('UPDATE benches SET lastBackgroundAt = max(ifnull(lastBackgroundAt, 0), ?) WHERE id = ?', time, id);
}

export function getPlacement(db: Database, id: number): PlacementRow {
  return db.get('SELECT * FROM placements WHERE id = ?', id);
}

/** The latest placement begun by that time, whether or not it had ended. */
function placementBefore(db: Database, benchId: number, time: number): PlacementRow | undefined {
  return db.find(
    'SELECT * FROM placements WHERE benchId = ? AND placedAt <= ? ORDER BY placedAt DESC, id DESC LIMIT 1',
    benchId,
    time,
  );
}

export function placementAt(db: Database, benchId: number, time: number): PlacementRow | undefined {
  const placement = placementBefore(db, benchId, time);
  return placement && time < placement.endsAt ? placement : undefined;
}

export function insertPlacement(db: Database, placement: Omit<PlacementRow, 'id' | 'spent'>): number {
  return db.insert('placements', placement);
}

export function updatePlacement(db: Database, id: number, changes: Pick<PlacementRow, 'sampleId' | 'endsAt'>): void {
  db.update('placements', id, changes);
}

/** Clears one bench, or all of them. */
export function endPlacements(db: Database, benchId: number | null): void {
  db.run('UPDATE placements SET endsAt = :now WHERE endsAt > :now AND benchId = ifnull(:benchId, benchId)', {
    now: Date.now(),
    benchId,
  });
}

export function voidPlacementsAfter(db: Database, time: number): void {
  db.run('UPDATE placements SET spent = 1, endsAt = :time WHERE endsAt > :time', { time: Math.floor(time) });
}

export function spendPlacements(db: Database, sampleId: number): void {
  db.run('UPDATE placements SET spent = 1, endsAt = min(endsAt, ?) WHERE sampleId = ?', Date.now(), sampleId);
}

export function wasPlaced(db: Database, sampleId: number): boolean {
  return db.count('SELECT count(*) FROM placements WHERE sampleId = ?', sampleId) > 0;
}
