import type { Database } from './database.ts';

/** SQL, for a row of `assays`. */
export const modelIdOn = (instrumentId: string): string =>
  `ifnull((SELECT own.modelId FROM instrumentModels AS own
    WHERE own.assayId = assays.id AND own.instrumentId = ${instrumentId}), assays.modelId)`;

/** The model that screens an assay's new samples on an instrument: one that was moved there, or else the assay's own. */
export function modelOn(db: Database, assayId: number, instrumentId: number): number | null {
  return db.column<number | null>(`SELECT ${modelIdOn('?')} FROM assays WHERE id = ?`, instrumentId, assayId)[0];
}

export function assignModel(db: Database, assayId: number, instrumentId: number, modelId: number): void {
  db.run('INSERT OR REPLACE INTO instrumentModels VALUES (?, ?, ?)', assayId, instrumentId, modelId);
}

/** Its instruments fall back on the assay's own model. */
export function unassignModel(db: Database, modelId: number): void {
  db.run('DELETE FROM instrumentModels WHERE modelId = ?', modelId);
}
