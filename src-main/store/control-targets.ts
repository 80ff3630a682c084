import { isDeepStrictEqual } from 'node:util';
import { union } from 'd3-array';
import type { ControlTarget } from '../../src-shared/api/quality.ts';
import type { Database } from './database.ts';
import type { Tables } from './tables.ts';

export type TargetRow = Tables['controlTargets'];

/** Those in force. */
export function targetsOfLot(db: Database, controlLotId: number): ControlTarget[] {
  return db.all(
    `SELECT assayId, expectedClass, value, deviation FROM controlTargets
      WHERE id IN (SELECT max(id) FROM controlTargets WHERE controlLotId = ? GROUP BY assayId)
        AND coalesce(expectedClass, value) NOTNULL ORDER BY assayId`,
    controlLotId,
  );
}

/** Earlier runs keep the targets that they were judged by, and a test whose target stays keeps its chart. */
export function saveTargets(db: Database, controlLotId: number, targets: ControlTarget[]): void {
  const present = targetsOfLot(db, controlLotId);
  const lastSampleId = db.count('SELECT ifnull(max(id), 0) FROM samples');
  for (const assayId of union([...present, ...targets].map((target) => target.assayId))) {
    const none = { assayId, expectedClass: null, value: null, deviation: null };
    const [before, after] = [present, targets].map((some) => ({
      ...none,
      ...some.find((one) => one.assayId === assayId),
    }));
    if (!isDeepStrictEqual(before, after)) db.insert('controlTargets', { ...after, controlLotId, lastSampleId });
  }
}

/** Of every lot, oldest first. */
export function targetsOfAssay(db: Database, assayId: number): TargetRow[] {
  return db.select('controlTargets', 'WHERE assayId = ? ORDER BY id', assayId);
}

/** For when the assay's unit, or what it reports, has changed. */
export function clearTargets(db: Database, assayId: number): void {
  for (const lotId of union(targetsOfAssay(db, assayId).map(({ controlLotId }) => controlLotId))) {
    const others = targetsOfLot(db, lotId).filter((target) => target.assayId !== assayId);
    saveTargets(db, lotId, others);
  }
}
