import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

export type Offer = Pick<Tables['orderOffers'], 'orderId' | 'sampleId'>;

const IS_OPEN = `isDeclined = 0 AND (SELECT clearance IS NULL FROM orders WHERE id = orderId)`;

/** One that a person has declined is never made again. */
export function setOffers(db: Database, orderId: number, sampleIds: number[]): void {
  db.run(
    'DELETE FROM orderOffers WHERE orderId = ? AND isDeclined = 0 AND sampleId NOT IN (SELECT value FROM json_each(?))',
    orderId,
    JSON.stringify(sampleIds),
  );
  for (const id of sampleIds)
    db.run('INSERT OR IGNORE INTO orderOffers (orderId, sampleId) VALUES (?, ?)', orderId, id);
}

export function declineOffer(db: Database, { orderId, sampleId }: Offer): void {
  db.run('INSERT OR REPLACE INTO orderOffers VALUES (?, ?, 1)', orderId, sampleId);
}

export function isDeclined(db: Database, { orderId, sampleId }: Offer): boolean {
  return (
    db.count('SELECT count(*) FROM orderOffers WHERE orderId = ? AND sampleId = ? AND isDeclined', orderId, sampleId) >
    0
  );
}

/** Whether it has declined an order that is still looking for its sample. */
export function hasDeclined(db: Database, sampleId: number): boolean {
  const sql = `SELECT count(*) FROM orderOffers JOIN orders ON orders.id = orderId
    WHERE orderOffers.sampleId = ? AND isDeclined AND state = 'open' AND standing = 'active' AND clearance IS NULL`;
  return db.count(sql, sampleId) > 0;
}

export function forgetDeclined(db: Database, sampleId: number): void {
  db.run('DELETE FROM orderOffers WHERE sampleId = ? AND isDeclined', sampleId);
}

export function offersToSample(db: Database, sampleId: number): Offer[] {
  return db.select('orderOffers', `WHERE sampleId = ? AND ${IS_OPEN} ORDER BY orderId`, sampleId);
}

export function openOffers(db: Database, limit: number): Offer[] {
  return db.select('orderOffers', `INDEXED BY openOffers WHERE ${IS_OPEN} ORDER BY sampleId LIMIT ?`, limit);
}

/** The samples that have an offer, and the patients whose orders are held. */
export function countOrderQuestions(db: Database): number {
  return db.count(`SELECT (SELECT count(DISTINCT sampleId) FROM orderOffers INDEXED BY openOffers WHERE ${IS_OPEN})
    + (SELECT count(DISTINCT patientKey) FROM orders INDEXED BY heldOrders WHERE clearance IS NULL AND standing = 'held')`);
}
