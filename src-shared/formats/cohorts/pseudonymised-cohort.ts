import { groups, shuffle } from 'd3-array';
import { type CsvCell, writeCsv } from '../../csv.ts';
import { identifierKey } from '../../identifiers.ts';
import type { Cohort } from '../../learn/cohort.ts';
import { headingOf } from '../tables/quantity-headings.ts';

/**
 * A cohort table that can leave the laboratory. Patients are numbered in a random order that is kept nowhere, and
 * file names, dates and every further column are left out.
 */
export function pseudonymisedCohortCsv({ axis, spectra, rows, simulated, quantity }: Cohort): string {
  const byId = (indices: number[], field: 'patient' | 'sample'): number[][] =>
    groups(indices, (row) => identifierKey(rows[row][field])).map(([, members]) => members);
  const table = shuffle(byId([...rows.keys()], 'patient')).flatMap((ofPatient, place) => {
    // The simulator's prefix is how a table is known to be simulated.
    const patient = `${simulated ? 'SIM-' : 'P'}${String(place + 1).padStart(4, '0')}`;
    return byId(ofPatient, 'sample').flatMap((ofSample, visit) =>
      ofSample.map((row, replicate): CsvCell[] => [
        patient,
        `${patient}-${visit + 1}`,
        replicate + 1,
        quantity ? Number(rows[row].label) : rows[row].label,
        ...spectra[row],
      ]),
    );
  });
  return writeCsv(['patient', 'sample', 'replicate', quantity ? headingOf(quantity) : 'label', ...axis], table);
}
