import type { Worklist, WorklistItem } from '../../src-shared/api/bench.ts';
import { WORKLIST_PAGE } from '../../src-shared/api/counts.ts';
import { identifierKey } from '../../src-shared/identifiers.ts';
import type { ClinicalValue } from '../../src-shared/learn/variables/predictors.ts';
import type { OrderState } from '../../src-shared/lifecycle/order.ts';
import { NO_FACTS, type OrderFacts } from '../../src-shared/order-facts.ts';
import type { Database, Flag } from './database.ts';
import type { Tables } from './tables.ts';

type Row = Tables['orders'];

export type Order = Omit<Row, 'state' | 'sampleId' | 'facts'> & { state: OrderState; facts: OrderFacts };
export type WorklistEntry = Pick<Row, 'patient' | 'sample' | 'name' | 'secondId' | 'birthDate'> & {
  values?: ClinicalValue[];
};

/** The worklist is the orders that have not been cleared from it. */
const ON_WORKLIST = 'clearance IS NULL';

function toOrder({ state: kind, sampleId, facts, ...row }: Row): Order {
  return {
    ...row,
    facts: { ...NO_FACTS, ...(JSON.parse(facts ?? '{}') as Partial<OrderFacts>) },
    state: kind === 'open' || sampleId === null ? { kind: 'open' } : { kind, sampleId },
  };
}

/** One that is there already takes the new details, and keeps its progress. */
export function addToWorklist(db: Database, { values, ...entry }: WorklistEntry): Order {
  const sql = `INSERT INTO orders (patientKey, sampleKey, patient, sample, name, secondId, birthDate, addedAt, state,
      clinicalValues)
    VALUES (:patientKey, :sampleKey, :patient, :sample, :name, :secondId, :birthDate, :now, 'open', :json)
    ON CONFLICT DO UPDATE SET name = :name, secondId = :secondId, birthDate = :birthDate,
      clinicalValues = ifnull(:json, clinicalValues) RETURNING *`;
  const keys = { patientKey: identifierKey(entry.patient), sampleKey: identifierKey(entry.sample ?? '') };
  return toOrder(db.get(sql, { ...entry, ...keys, json: values ? JSON.stringify(values) : null, now: Date.now() }));
}

/** Only for the state that `nextOrder` has given. */
export function saveOrderState(db: Database, id: number, state: OrderState): void {
  db.update('orders', id, { state: state.kind, sampleId: state.kind === 'open' ? null : state.sampleId });
}

export function ordersOfSample(db: Database, sampleId: number): Order[] {
  return db.select('orders', 'WHERE sampleId = ?', sampleId).map(toOrder);
}

function lastClearance(db: Database): number | null {
  return db.column<number | null>('SELECT max(clearance) FROM orders')[0];
}

export function clearWorklist(db: Database): { clearance: number; rows: number } {
  const clearance = (lastClearance(db) ?? 0) + 1;
  return { clearance, rows: db.run(`UPDATE orders SET clearance = ? WHERE ${ON_WORKLIST}`, clearance) };
}

/** Answers how many came back. One that is on the list again stays cleared, under a number that nobody can ask for. */
export function restoreWorklist(db: Database, clearance: number): number {
  const rows = db.run('UPDATE OR IGNORE orders SET clearance = NULL WHERE clearance = ?', clearance);
  db.run('UPDATE orders SET clearance = 0 WHERE clearance = ?', clearance);
  return rows;
}

export function hasWorklist(db: Database): boolean {
  return db.count(`SELECT EXISTS (SELECT 1 FROM orders WHERE ${ON_WORKLIST})`) === 1;
}

export function worklistEntriesOfPatient(db: Database, patient: string): Order[] {
  const clauses = `INDEXED BY ordersByPatient WHERE patientKey = ? AND ${ON_WORKLIST} ORDER BY id`;
  return db.select('orders', clauses, identifierKey(patient)).map(toOrder);
}

export function isOnWorklist(db: Database, patient: string): boolean {
  return worklistEntriesOfPatient(db, patient).length > 0;
}

/** Several where a lab reuses sample names such as "V1" across patients. */
export function worklistEntriesOfSample(db: Database, sample: string): Order[] {
  const clauses = `INDEXED BY ordersByTube WHERE sampleKey = ? AND ${ON_WORKLIST}`;
  return db.select('orders', clauses, identifierKey(sample)).map(toOrder);
}

export function openOrdersOf(db: Database, patient: string): Order[] {
  return worklistEntriesOfPatient(db, patient).filter(({ state }) => state.kind === 'open');
}

/** The open orders on the worklist whose patient has a sample. */
export function openOrdersOfKnownPatients(db: Database): Order[] {
  const isKnown = 'EXISTS (SELECT 1 FROM patients WHERE key = patientKey AND sampleCount > 0)';
  return db.select('orders', `WHERE ${ON_WORKLIST} AND state = 'open' AND ${isKnown}`).map(toOrder);
}

/** In the order of import. A name is the one that a report would print. */
export function worklistPage(db: Database, offset: number): Worklist {
  const sql = `SELECT patient, sample, state = 'measured' AS measured,
      ifnull((SELECT name FROM patients WHERE key = patientKey AND mergedInto IS NULL), name) AS name
    FROM orders INDEXED BY ordersByClearance WHERE ${ON_WORKLIST} ORDER BY id LIMIT ${WORKLIST_PAGE} OFFSET ?`;
  return {
    total: db.count(`SELECT count(*) FROM orders WHERE ${ON_WORKLIST}`),
    toDo: db.count(
      `SELECT count(*) FROM orders INDEXED BY ordersToDo WHERE ${ON_WORKLIST} AND state <> 'measured' AND standing <> 'cancelled'`,
    ),
    lastClearance: lastClearance(db) || null,
    items: db
      .all<Omit<WorklistItem, 'measured'> & { measured: Flag }>(sql, offset)
      .map((row) => ({ ...row, measured: row.measured === 1 })),
  };
}

export function markImportUnfinished(db: Database, isUnfinished: boolean): void {
  db.run(
    isUnfinished
      ? `INSERT OR IGNORE INTO settings VALUES ('unfinishedWorklist', '{}')`
      : `DELETE FROM settings WHERE key = 'unfinishedWorklist'`,
  );
}

export function isImportUnfinished(db: Database): boolean {
  return db.count(`SELECT count(*) FROM settings WHERE key = 'unfinishedWorklist'`) > 0;
}
