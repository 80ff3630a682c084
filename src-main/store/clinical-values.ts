import type { ClinicalValue, Predictor } from '../../src-shared/learn/variables/predictors.ts';
import type { Database } from './database.ts';
import type { SampleRow } from './samples.ts';

export const toValues = (json: string | null | undefined): ClinicalValue[] =>
  JSON.parse(json ?? '[]') as ClinicalValue[];

export function valuesOfSample(db: Database, sampleId: number): ClinicalValue[] {
  return toValues(db.select('clinicalValues', 'WHERE sampleId = ?', sampleId).at(0)?.json);
}

export function saveValues(db: Database, sampleId: number, values: ClinicalValue[]): void {
  db.run('INSERT OR REPLACE INTO clinicalValues VALUES (?, ?)', sampleId, JSON.stringify(values));
}

const predictorsIn = (lists: (string | null)[]): Predictor[] =>
  lists.flatMap((json) => JSON.parse(json ?? '[]') as Predictor[]);

export function predictorsOfModel(db: Database, modelId: number | null): Predictor[] {
  return modelId === null
    ? []
    : predictorsIn(db.column(`SELECT facts -> 'predictors' FROM models WHERE id = ?`, modelId));
}

/** Those of every model that an assay has in use, or that was approved and may still have samples waiting. */
export function predictorsInUse(db: Database): Predictor[] {
  return predictorsIn(db.column(`SELECT facts -> 'predictors' FROM models WHERE state = 'approved' ORDER BY id DESC`));
}

/** The predictors that a test is waiting for, as screening last found. */
export function saveLacking(db: Database, testId: number, names: string[]): void {
  const json = names.length > 0 ? JSON.stringify(names) : null;
  db.run('UPDATE tests SET lacking = :json WHERE id = :testId AND lacking IS NOT :json', { testId, json });
}

export function samplesWithTube(db: Database, nameKey: string): SampleRow[] {
  return db.select('samples', 'WHERE nameKey = ? ORDER BY id DESC', nameKey);
}
