import { NO_CONDITION, type SpecimenCondition } from '../../src-shared/specimen-condition.ts';
import type { Database } from './database.ts';

export const toCondition = (json: string | null | undefined): SpecimenCondition =>
  json ? (JSON.parse(json) as SpecimenCondition) : NO_CONDITION;

export function conditionOfSample(db: Database, sampleId: number): SpecimenCondition {
  return toCondition(db.select('specimenConditions', 'WHERE sampleId = ?', sampleId).at(0)?.json);
}

export function saveCondition(db: Database, sampleId: number, condition: SpecimenCondition): void {
  db.run('INSERT OR REPLACE INTO specimenConditions VALUES (?, ?)', sampleId, JSON.stringify(condition));
}
