import { ascending, groups as groupBy, range, sum } from 'd3-array';
import { listSome, type Cohort } from '../cohort.ts';
import { hiddenReplicates } from '../replicates/hidden-replicates.ts';
import { startJoins } from '../replicates/joins.ts';
import { groupRows, type LabelledRows } from '../rows.ts';
import { spectrumDigest } from './spectrum-digest.ts';

export interface SamePatients {
  /** For each row, its patient's number, which is now the same throughout a group. */
  patients: Int32Array;
  /** The IDs of each group that counts as one patient. */
  groups: string[][];
  warnings: string[];
}

const NAMED_GROUPS = 3;
const NAMED_IN_GROUP = 4;

function closenessWarning(groups: string[][]): string {
  const named = groups
    .slice(0, NAMED_GROUPS)
    .map((ids) => ids.slice(0, NAMED_IN_GROUP).join(', ') + (ids.length > NAMED_IN_GROUP ? ' and others' : ''));
  const which = groups.length === 1 ? 'one group' : `${groups.length} groups`;
  return (
    `The spectra of ${sum(groups, (ids) => ids.length)} patient IDs lie far closer together than the rest, in ${which}` +
    `${groups.length > NAMED_GROUPS ? ' such as' : ':'} ${named.join('; ')}. They may be replicates, so each group counts as one ` +
    'patient and stays on one side of every split. Spectra cannot show every replicate: give all the spectra of a person the same patient ID.'
  );
}

/** Counts patients as one if they share a spectrum of `rows`, or if their spectra in `cohort` look like replicates. */
export function joinSamePatients(cohort: Cohort, rows: LabelledRows): SamePatients {
  const digests = rows.values.map(spectrumDigest);
  const joins = startJoins(digests.length);
  const numbers = (): Int32Array => rows.patients.map((patient) => joins.groupOf(patient)[0]);
  const nameRow = (row: number): string => `${cohort.rows[row].patient} (${cohort.rows[row].source})`;
  const twins: string[] = [];
  for (const [first, ...copies] of groupRows(digests)) {
    for (const row of copies) {
      if (joins.groupOf(rows.patients[first]) === joins.groupOf(rows.patients[row])) continue;
      joins.join(rows.patients[first], rows.patients[row]);
      twins.push(`${nameRow(first)} and ${nameRow(row)}`);
    }
  }

  // In the order of the digests, the answer depends on neither the order of the rows nor the IDs.
  const mixed = range(digests.length).sort((a, b) => digests[a] - digests[b]);
  const distinct = numbers();
  const units = groupRows(mixed.map((row) => distinct[row])).map((places) => places.map((place) => mixed[place]));
  // Samples of like composition are close too, but only replicates share a reference value.
  const close = hiddenReplicates(cohort, rows.labels, units)
    .flatMap((group) => groupBy(group, (unit) => rows.quantities?.[units[unit][0]]))
    .map(([, group]) => group.map((unit) => distinct[units[unit][0]]))
    .filter((group) => group.length > 1);
  for (const group of close) for (const patient of group) joins.join(group[0], patient);

  const idOf = new Map(cohort.rows.map(({ patient }, row) => [rows.patients[row], patient]));
  const listed = (groups: number[][]): string[][] =>
    groups.map((group) => group.map((patient) => idOf.get(patient) ?? '').sort()).sort(([a], [b]) => ascending(a, b));
  return {
    patients: numbers(),
    groups: listed([...new Set([...idOf.keys()].map(joins.groupOf))].filter((group) => group.length > 1)),
    warnings: [
      twins.length > 0 &&
        `Identical spectra are filed under different patients: ${listSome(twins, '; ')}. Validation by patient keeps them on one side of every split.`,
      close.length > 0 && closenessWarning(listed(close)),
    ].filter((warning) => warning !== false),
  };
}
