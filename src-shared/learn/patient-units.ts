import { groups, range } from 'd3-array';
import type { Random } from '../random.ts';
import type { CohortRow } from './cohort.ts';

/**
 * The row numbers that stand for each patient in a test that needs independent units. A patient whose samples have
 * different labels is represented by one of those labels, drawn at random.
 */
export function patientUnits(rows: CohortRow[], patients: Int32Array, random: Random): number[][] {
  return groups(
    range(rows.length),
    (row) => patients[row],
    (row) => rows[row].label,
  ).map(([, byLabel]) => byLabel[Math.floor(random() * byLabel.length)][1]);
}
