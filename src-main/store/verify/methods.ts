import { hash } from 'node:crypto';
import type { ModelFacts } from '../../../src-shared/api/models.ts';
import type { AssayRow } from '../assays.ts';
import type { Database } from '../database.ts';
import { auditedValue, compare, deletedRows } from './audited.ts';

export function* checkModels(db: Database): Generator<string> {
  type Row = { id: number; state: string; sha256: string; facts: string; json: string };
  for (const { id, state, sha256, facts, json } of db.iterate<Row>('SELECT * FROM models')) {
    const audited = (field: string): unknown => auditedValue(db, `model ${id}`, field);
    if (hash('sha256', json) !== sha256) yield `The file of model ${id} no longer matches its hash.`;
    else yield* compare(`Model ${id}`, sha256, audited('sha256'));
    if (audited('simulated') === true && !(JSON.parse(facts) as ModelFacts).simulated) {
      yield `Model ${id} has lost its mark as simulated.`;
    }
    if (state === 'approved' && audited('modelId') !== id)
      yield `The approval of model ${id} is not in the audit trail.`;
  }
  yield* deletedRows(db, 'model', 'models', ['model.approved']);
}

export function* checkProtocols(db: Database): Generator<string> {
  for (const { id, json } of db.iterate<{ id: number; json: string }>('SELECT id, json FROM protocols')) {
    yield* compare(`Protocol ${id}`, hash('sha256', json), auditedValue(db, `protocol ${id}`, 'digest'));
  }
}

export function* checkQuantities(db: Database): Generator<string> {
  // A backup from before quantities has no such column.
  for (const { id, name, quantity } of db.iterate<AssayRow>('SELECT * FROM assays')) {
    const audited = JSON.stringify(auditedValue(db, `assay ${id}`, 'quantity') ?? null);
    yield* compare(`The quantity or reference range of the assay ${name}`, quantity ?? 'null', audited);
  }
}
