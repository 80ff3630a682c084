import type { Database } from './database.ts';
import { IS_SIGNATURES_OWN } from './messages.ts';
import type { Tables } from './tables.ts';
import { IS_FIRST_TEST } from './tests.ts';

/** One file of a result that the receiver has, though a restore lost its signature. */
export type LostOrder = Tables['lostOrders'];

/** The results that `later` has sent and not withdrawn, and that the backup knows nothing of. Oldest first. */
export function ordersMissingFrom(backup: Database, later: Database): LostOrder[] {
  const known = new Set(backup.column<string>('SELECT controlId FROM messages'));
  const member = `(SELECT iif(${IS_FIRST_TEST}, '', name) FROM tests JOIN assays ON assays.id = tests.assayId
    WHERE tests.id = signatures.testId)`;
  const sent = later.iterate<LostOrder & { controlId: string }>(
    `SELECT controlId, orderNumber, messages.patient, value ->> 'sha256' AS sha256, ${member} AS member, messages.text
    FROM messages JOIN signatures ON signatures.id = signatureId JOIN results ON results.id = resultId, json_each(inputs, '$.scans')
    WHERE ${IS_SIGNATURES_OWN}
      AND messages.id IN (SELECT max(id) FROM messages WHERE state <> 'queued' GROUP BY orderNumber)
    ORDER BY messages.id`,
  );
  const lost: LostOrder[] = [];
  for (const { controlId, ...order } of sent) if (!known.has(controlId)) lost.push(order);
  // An earlier restore may have lost some already.
  return [...later.select('lostOrders', ''), ...lost];
}

export function keepLostOrders(db: Database, orders: LostOrder[]): void {
  // Those of a database from before panels name no member, and older ones have no text.
  const sql = `INSERT OR REPLACE INTO lostOrders VALUES (?, ifnull(?, ''), ?, ?, ?)`;
  for (const { sha256, member, orderNumber, patient, text } of orders)
    db.run(sql, sha256, member ?? null, orderNumber, patient, text ?? null);
}

/** The lost order that was made from this test's files. It is given out once. */
export function takeLostOrder(db: Database, testId: number): LostOrder | undefined {
  const order = db.find<LostOrder>(
    `SELECT lostOrders.* FROM tests CROSS JOIN assays ON assays.id = tests.assayId
      CROSS JOIN measurements ON measurements.sampleId = tests.sampleId CROSS JOIN scans ON scans.measurementId = measurements.id
      CROSS JOIN readings ON scanId = scans.id CROSS JOIN files ON files.id = fileId CROSS JOIN lostOrders USING (sha256)
    WHERE EXISTS (SELECT 1 FROM lostOrders) AND tests.id = ? AND lostOrders.member = iif(${IS_FIRST_TEST}, '', assays.name)`,
    testId,
  );
  if (order) db.run('DELETE FROM lostOrders WHERE orderNumber = ?', order.orderNumber);
  return order;
}
