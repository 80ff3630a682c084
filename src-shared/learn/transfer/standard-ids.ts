import { groups } from 'd3-array';
import { identifierKey } from '../../identifiers.ts';
import { type CohortRow, sampleKey } from '../cohort.ts';

export const FEWEST_STANDARDS = 5;

/** An old specimen that was measured under its patient's own ID would be reported as a new one. */
const PREFIX = 'XFER-';

export const isTransferId = (id: string): boolean => identifierKey(id).startsWith(PREFIX);

/** What the tube says, without what a cohort adds to keep its samples apart. */
export function tubeOf({ patient, sample }: Pick<CohortRow, 'patient' | 'sample'>): string | null {
  const tube = (sample.startsWith(`${patient}/`) ? sample.slice(patient.length + 1) : sample).replace(/ #\d+$/, '');
  return tube === patient ? null : tube;
}

/**
 * The ID under which each sample is measured as a standard, by its `sampleKey`. A patient's visits with no tube ID go by
 * their dates, and those that nothing tells apart have none.
 */
export function transferIds(rows: CohortRow[]): Map<string, string> {
  const samples = groups(rows, sampleKey).map(([, [row]]) => row);
  const named = groups(samples, ({ patient }) => identifierKey(patient)).flatMap(([, own]) =>
    own.map((row): [string, string] => {
      const visit = tubeOf(row) ?? (own.length > 1 && row.extras.date);
      return [sampleKey(row), PREFIX + [row.patient, visit].filter(Boolean).join('-')];
    }),
  );
  return new Map(groups(named, ([, id]) => identifierKey(id)).flatMap(([, same]) => (same.length === 1 ? same : [])));
}
