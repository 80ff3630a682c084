import { hash } from 'node:crypto';
import type { ModelState, ModelSummary } from '../../src-shared/api/settings.ts';
import type { Database } from './database.ts';

/** What the station needs to know of a model without opening its file. */
export type ModelFacts = Pick<ModelSummary, 'recipe' | 'classes' | 'positive' | 'simulated' | 'objections'>;

export type StoredModel = ModelSummary & { sha256: string };

type ModelRow = Omit<StoredModel, keyof ModelFacts> & { facts: string };

const SELECT_MODELS = 'SELECT id, assayId, version, state, createdAt, sha256, facts FROM models';

function toModel({ facts, ...row }: ModelRow): StoredModel {
  return { ...row, ...(JSON.parse(facts) as ModelFacts) };
}

export function listModels(db: Database, assayId: number): StoredModel[] {
  return db.all<ModelRow>(`${SELECT_MODELS} WHERE assayId = ? ORDER BY version DESC`, assayId).map(toModel);
}

export function getModel(db: Database, id: number): StoredModel {
  return toModel(db.get(`${SELECT_MODELS} WHERE id = ?`, id));
}

/** The model file itself. */
export function getModelText(db: Database, id: number): string {
  return db.get<{ json: string }>('SELECT json FROM models WHERE id = ?', id).json;
}

export function findModelByText(db: Database, assayId: number, json: string): number | undefined {
  return db.column<number>('SELECT id FROM models WHERE assayId = ? AND sha256 = ?', assayId, hash('sha256', json))[0];
}

export function insertDraftModel(db: Database, assayId: number, json: string, facts: ModelFacts): number {
  return db.insert('models', {
    assayId,
    version: db.count('SELECT ifnull(max(version), 0) + 1 FROM models WHERE assayId = ?', assayId),
    state: 'draft',
    createdAt: Date.now(),
    sha256: hash('sha256', json),
    facts: JSON.stringify(facts),
    json,
  });
}

export function setModelState(db: Database, id: number, state: ModelState): void {
  db.update('models', id, { state });
}
