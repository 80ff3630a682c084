import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

/** One file of a result that the receiver has, though a restore lost its signature. */
export type LostOrder = Tables['lostOrders'];

/** The results that `later` has sent and not withdrawn, and that the backup knows nothing of. Oldest first. */
export function ordersMissingFrom(backup: Database, later: Database): LostOrder[] {
  const known = new Set(backup.column<string>('SELECT controlId FROM messages'));
  const sent = later.iterate<LostOrder & { controlId: string }>(
    `SELECT controlId, orderNumber, messages.patient, value ->> 'sha256' AS sha256
    FROM messages JOIN signatures ON signatures.id = signatureId JOIN results ON results.id = resultId, json_each(inputs, '$.scans')
    WHERE messages.patient = signatures.patient
      AND messages.id IN (SELECT max(id) FROM messages WHERE state <> 'queued' GROUP BY orderNumber)
    ORDER BY messages.id`,
  );
  const lost: LostOrder[] = [];
  for (const { controlId, ...order } of sent) if (!known.has(controlId)) lost.push(order);
  // An earlier restore may have lost some already.
  return [...later.select('lostOrders', ''), ...lost];
}

export function keepLostOrders(db: Database, orders: LostOrder[]): void {
  for (const order of orders)
    db.run('INSERT OR REPLACE INTO lostOrders VALUES (:sha256, :orderNumber, :patient)', order);
}

/** The lost order that was made from this sample's files. It is given out once. */
export function takeLostOrder(db: Database, sampleId: number): LostOrder | undefined {
  const order = db.find<LostOrder>(
    `SELECT lostOrders.* FROM measurements CROSS JOIN scans ON scans.measurementId = measurements.id
      CROSS JOIN readings ON scanId = scans.id CROSS JOIN files ON files.id = fileId CROSS JOIN lostOrders USING (sha256)
    WHERE EXISTS (SELECT 1 FROM lostOrders) AND measurements.sampleId = ?`,
    sampleId,
  );
  if (order) db.run('DELETE FROM lostOrders WHERE orderNumber = ?', order.orderNumber);
  return order;
}
