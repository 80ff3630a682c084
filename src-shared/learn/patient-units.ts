import { groups, range } from 'd3-array';
import { identifierKey } from '../identifiers.ts';
import type { Random } from '../random.ts';
import type { CohortRow } from './cohort.ts';

/**
 * The row numbers that stand for each patient in a test that needs independent units. A patient whose samples have
 * different labels is represented by one of those labels, drawn at random.
 */
export function patientUnits(rows: CohortRow[], random: Random): number[][] {
  return groups(
    range(rows.length),
    (row) => identifierKey(rows[row].patient),
    (row) => rows[row].label,
  ).map(([, byLabel]) => byLabel[Math.floor(random() * byLabel.length)][1]);
}
