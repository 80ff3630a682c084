import { type ClinicalValue, valueKey, valueNamed } from '../../../src-shared/learn/variables/predictors.ts';
import { appendAudit } from '../../store/audit.ts';
import { saveValues, toValues, valuesOfSample } from '../../store/clinical-values.ts';
import type { Database } from '../../store/database.ts';
import { markDue, measurementsOfSample } from '../../store/measurements.ts';
import type { Order } from '../../store/orders.ts';

/** Those of `given` that differ from a value in `known`. */
export const contradicting = (known: ClinicalValue[], given: ClinicalValue[]): ClinicalValue[] =>
  given.filter(({ name, value }) => valueKey(valueNamed(known, name) ?? value) !== valueKey(value));

export const notAmong = (known: ClinicalValue[], given: ClinicalValue[]): ClinicalValue[] =>
  given.filter(({ name }) => valueNamed(known, name) === undefined);

/** The only writer of a sample's values. An empty one takes it away. Answers whether anything changed. */
export function enterValues(
  db: Database,
  actor: string,
  sampleId: number,
  given: ClinicalValue[],
  reason?: string,
): boolean {
  const before = valuesOfSample(db, sampleId);
  const changes = [...contradicting(before, given), ...notAmong(before, given).filter(({ value }) => value !== '')];
  if (changes.length === 0) return false;
  const values = [...notAmong(changes, before), ...changes.filter(({ value }) => value !== '')];
  saveValues(db, sampleId, values);
  const change = { before: { values: before }, after: { values }, reason };
  appendAudit(db, actor, { action: 'sample.values-entered', subject: `sample ${sampleId}`, ...change });
  for (const { id } of measurementsOfSample(db, sampleId)) markDue(db, id);
  return true;
}

/** A list may be out of date, or about another visit, so it never changes a value that the sample has. */
export function fillValues(
  db: Database,
  actor: string,
  sampleId: number,
  given: ClinicalValue[],
  reason: string,
): boolean {
  return given.length > 0 && enterValues(db, actor, sampleId, notAmong(valuesOfSample(db, sampleId), given), reason);
}

export function fillFromOrder(db: Database, actor: string, { state, clinicalValues }: Order): void {
  if (state.kind !== 'open') fillValues(db, actor, state.sampleId, toValues(clinicalValues), 'From a worklist.');
}

/** What a preview says of a row that differs from its sample. */
export function whyValuesStay(db: Database, sampleId: number, given: ClinicalValue[], source: string): string[] {
  const known = valuesOfSample(db, sampleId);
  return contradicting(known, given).map(
    ({ name, value }) =>
      `In ${source}, ${name} is ${value}, but the sample keeps its ${valueNamed(known, name)}. To change that, correct it on the sample.`,
  );
}
